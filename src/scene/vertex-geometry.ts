import { hasAlpha } from '../geometry/colors.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { averageNormals } from '../geometry/normals.js';
import { boundsOf } from '../math/bounds.js';
import type { MeshNode } from './nodes.js';
import { OwnOrShared } from './own-or-shared.js';

/** A mesh's lists, checked against each other. */
export interface Lists {
  mode: number;
  positions: Float32Array;
  indices?: Uint32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  colors?: Float32Array;
}

const geometries = new OwnOrShared<Geometry>();

export const releaseGeometry = (mesh: MeshNode): void => geometries.release(mesh);

/** 64 bits that stand for a list. */
function fingerprint(list?: Float32Array | Uint32Array): string {
  if (!list) return '';
  let a = list.length;
  let b = 1;
  const words = new Int32Array(list.buffer);
  // Two sums that do not wait for each other, so that the processor works on both at once.
  for (let k = 0; k < words.length; k++) {
    a = Math.imul(a ^ words[k], 0x7feb352d);
    b = Math.imul(b + words[k], 0x9e3779b1);
    a ^= a >>> 15;
    b ^= b >>> 13;
  }
  return `${a} ${b}`;
}

function build(lists: Lists, leftHanded: boolean, roomForNormals?: Float32Array): Geometry {
  const { mode, positions, indices, colors } = lists;
  let { normals } = lists;
  if (!normals && mode >= TRIANGLES) {
    normals = averageNormals(positions, indices, mode, roomForNormals);
    // To a left-handed camera, the cross product points out of the back face.
    if (leftHanded) for (let k = 0; k < normals.length; k++) normals[k] *= -1;
  }
  return { ...lists, normals, transparent: hasAlpha(colors), bounds: boundsOf(positions) };
}

export function geometryOf(mesh: MeshNode, lists: Lists): Geometry {
  const { leftHanded } = mesh.scene!;
  const { mode, positions, indices, normals, uvs, colors } = lists;
  const numbers = [positions, normals, uvs, colors];
  return geometries.get(mesh, {
    form: `${mode} ${leftHanded} ${fingerprint(indices)} ${numbers.map((list) => list?.length)}`,
    key: () => `${numbers.map(fingerprint)}`,
    make: () => build(lists, leftHanded),
    rewrite: (own) =>
      Object.assign(own, build(lists, leftHanded, own.normals), { version: (own.version ?? 0) + 1 }),
  });
}
