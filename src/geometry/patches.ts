import { boundsOf } from '../math/bounds.js';
import { TRIANGLES, type Geometry } from './geometry.js';

/**
 * A piece of surface. Seen from outside, u runs from 0 to 1 to the right and v upward. It gives
 * position x y z, unit normal x y z, and texture coordinate s t.
 */
export type Patch = (u: number, v: number) => number[];

let checkSize: ((vertices: number, triangles: number) => void) | undefined;

/** Builds a shape, which `check` may stop by throwing before anything is allocated. It gets the least sizes. */
export function withSizeCheck(check: typeof checkSize, build: () => Geometry): Geometry {
  checkSize = check;
  try {
    return build();
  } finally {
    checkSize = undefined;
  }
}

/** Cuts each patch into `across` × `along` cells of two triangles. A cell that ends in a point has one. */
export function tessellate(across: number, along: number, patches: Patch[]): Geometry {
  const count = patches.length * (across + 1) * (along + 1);
  checkSize?.(count, 2 * patches.length * across * (along - 1));
  const positions = new Float32Array(count * 3);
  const normals = new Float32Array(count * 3);
  const uvs = new Float32Array(count * 2);
  const indices = new (count < 0xffff ? Uint16Array : Uint32Array)(count * 6);
  let vertex = 0;
  let used = 0;
  const addTriangle = (a: number, b: number, c: number) => {
    for (let axis = 0; axis < 3; axis++) {
      if (positions[a * 3 + axis] !== positions[b * 3 + axis]) {
        indices[used++] = a;
        indices[used++] = b;
        indices[used++] = c;
        return;
      }
    }
  };
  for (const patch of patches) {
    for (let row = 0; row <= along; row++) {
      for (let column = 0; column <= across; column++, vertex++) {
        const point = patch(column / across, row / along);
        for (let axis = 0; axis < 3; axis++) {
          positions[vertex * 3 + axis] = point[axis];
          normals[vertex * 3 + axis] = point[axis + 3];
          if (axis < 2) uvs[vertex * 2 + axis] = point[axis + 6];
        }
        if (row && column) {
          addTriangle(vertex - across - 2, vertex - across - 1, vertex);
          addTriangle(vertex, vertex - 1, vertex - across - 2);
        }
      }
    }
  }
  return {
    mode: TRIANGLES,
    positions,
    normals,
    uvs,
    indices: indices.slice(0, used),
    bounds: boundsOf(positions),
  };
}
