import type { Bounds } from './bounds.js';
import type { Matrices } from './matrices.js';

/** The centre's x y z, then the radius. Loops over many instances write into one, so that they allocate nothing. */
export type Sphere = Float64Array;

export const newSphere = (): Sphere => new Float64Array(4);

/** Writes the sphere around some bounds after the matrix that starts at `at`. */
export function boundingSphere(sphere: Sphere, { min, max, radius }: Bounds, m: Matrices, at: number): void {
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

/** How far those bounds reach along a unit vector from the centre of their sphere. */
export function reachAlong(
  sphere: Sphere,
  { min, max }: Bounds,
  m: Matrices,
  at: number,
  d: ArrayLike<number>,
): number {
  let reach = 0;
  for (let k = 0; k < 3; k++, at += 4)
    reach += Math.abs(m[at] * d[0] + m[at + 1] * d[1] + m[at + 2] * d[2]) * (max[k] - min[k]);
  return Math.min(sphere[3], reach / 2 / Math.abs(m[at + 3]));
}
