export interface Bounds {
  min: number[];
  max: number[];
  /** From the middle of the box to the farthest vertex. */
  radius: number;
}

/** The box and radius round the finite points of an x y z list; all zero when there are none. */
export function boundsOf(positions: ArrayLike<number>): Bounds {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i];
    const y = positions[i + 1];
    const z = positions[i + 2];
    if (!isFinite(x + y + z)) continue;
    if (x < min[0]) min[0] = x;
    if (y < min[1]) min[1] = y;
    if (z < min[2]) min[2] = z;
    if (x > max[0]) max[0] = x;
    if (y > max[1]) max[1] = y;
    if (z > max[2]) max[2] = z;
  }
  if (min[0] > max[0]) return boundsOf([0, 0, 0]);
  let farthest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i] - (min[0] + max[0]) / 2;
    const y = positions[i + 1] - (min[1] + max[1]) / 2;
    const z = positions[i + 2] - (min[2] + max[2]) / 2;
    const squared = x * x + y * y + z * z;
    if (squared > farthest && isFinite(squared)) farthest = squared;
  }
  return { min, max, radius: Math.sqrt(farthest) };
}

/** The least x y z, then the greatest. */
export type Box = Float64Array;

export const emptyBox = (): Box => new Float64Array(6).fill(Infinity).fill(-Infinity, 3);

/** Makes a box hold a ball. Comparisons, unlike Math.min, pass over NaN. */
export function growBox(box: Box, point: ArrayLike<number>, radius: number): void {
  for (let k = 0; k < 3; k++) {
    if (point[k] - radius < box[k] && radius < Infinity) box[k] = point[k] - radius;
    if (point[k] + radius > box[k + 3] && radius < Infinity) box[k + 3] = point[k] + radius;
  }
}

/** The greatest value of a plane's equation over a box or, with `sign` -1, the least. */
export function boxReach(box: ArrayLike<number>, plane: ArrayLike<number>, sign = 1): number {
  let reach = plane[3];
  for (let k = 0; k < 3; k++) reach += plane[k] * box[plane[k] * sign > 0 ? k + 3 : k];
  return reach;
}

/** Bits 0, 1 and 2 of a corner's index say whether it has the greatest x, y and z. */
export const boxCorners = (min: ArrayLike<number>, max: ArrayLike<number>): number[][] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => [0, 1, 2].map((k) => ((corner >> k) & 1 ? max[k] : min[k])));
