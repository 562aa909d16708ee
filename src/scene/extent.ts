import { transformMat4 } from 'gl-matrix/esm/vec3.js';
import type { Bounds } from '../geometry/geometry.js';
import type { Batch } from './batch.js';
import type { SceneNode } from './node.js';

export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The centre and radius of the last row given to `sphereOfRow`. */
export const sphere = new Float64Array(4);

/** Puts a sphere around one row's vertices into `sphere`. */
export function sphereOfRow({ min, max, radius }: Bounds, m: Float32Array, at: number): void {
  const x = (min[0] + max[0]) / 2;
  const y = (min[1] + max[1]) / 2;
  const z = (min[2] + max[2]) / 2;
  const w = m[at + 3] * x + m[at + 7] * y + m[at + 11] * z + m[at + 15];
  let xx = 0,
    yy = 0,
    zz = 0,
    xy = 0,
    xz = 0,
    yz = 0;
  for (let k = 0; k < 3; k++) {
    const a = m[at + k];
    const b = m[at + 4 + k];
    const c = m[at + 8 + k];
    sphere[k] = (a * x + b * y + c * z + m[at + 12 + k]) / w;
    xx += a * a;
    yy += b * b;
    zz += c * c;
    xy += a * b;
    xz += a * c;
    yz += b * c;
  }
  // The longest column is the greatest stretch unless the matrix shears, which the second term covers.
  const stretch = Math.max(xx, yy, zz) + Math.abs(xy) + Math.abs(xz) + Math.abs(yz);
  sphere[3] = (radius * Math.sqrt(stretch)) / Math.abs(w);
}

/** How far the row last given to `sphereOfRow` reaches from its centre along a unit vector. */
export function reachOfRow({ min, max }: Bounds, m: Float32Array, at: number, d: ArrayLike<number>): number {
  let reach = 0;
  for (let k = 0; k < 3; k++, at += 4)
    reach += Math.abs(m[at] * d[0] + m[at + 1] * d[1] + m[at + 2] * d[2]) * (max[k] - min[k]);
  return Math.min(sphere[3], reach / 2 / Math.abs(m[at + 3]));
}

export const emptyBox = (): Float64Array => new Float64Array(6).fill(Infinity).fill(-Infinity, 3);

/** Comparisons, unlike Math.min, pass over NaN. */
export function grow(box: Float64Array, point: ArrayLike<number>, radius: number): void {
  for (let k = 0; k < 3; k++) {
    if (point[k] - radius < box[k] && radius < Infinity) box[k] = point[k] - radius;
    if (point[k] + radius > box[k + 3] && radius < Infinity) box[k + 3] = point[k] + radius;
  }
}

/** A generous box around all rows of a batch: least x y z, then greatest. */
export const boxOf = (batch: Batch): Float64Array => (batch.box ??= batch.measure());

/** The greatest value of a plane's equation over a box or, with `sign` -1, the least. */
export function boxReach(box: Float64Array, plane: ArrayLike<number>, sign = 1): number {
  let reach = plane[3];
  for (let k = 0; k < 3; k++) reach += plane[k] * box[plane[k] * sign > 0 ? k + 3 : k];
  return reach;
}

/** The exact box around a mesh's vertices in world space, or null where it has none. */
export function vertexBounds(node: SceneNode): { min: number[]; max: number[] } | null {
  const box = emptyBox();
  const point = new Float64Array(3);
  for (const { geometry, posed, rows } of node.parts) {
    const positions = posed?.() ?? geometry.positions;
    for (let row = rows!.row; row < rows!.row + rows!.end; row++) {
      const matrix = rows!.batch.matrices.data.subarray(row * 16, row * 16 + 16);
      for (let at = 0; at < positions.length; at += 3) {
        for (let k = 0; k < 3; k++) point[k] = positions[at + k];
        grow(box, transformMat4(point, point, matrix), 0);
      }
    }
  }
  return box[0] <= box[3] ? { min: [...box.slice(0, 3)], max: [...box.slice(3)] } : null;
}
