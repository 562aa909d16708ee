import type { Matrices } from './matrices.js';

type Point = ArrayLike<number>;

/**
 * Writes the matrix that lays the unit shape's y axis along a segment, between two shares of its length.
 * It turns by the shortest way from +y, so that a moving rod does not spin.
 */
export function writeSpan(
  out: Matrices,
  at: number,
  from: Point,
  to: Point,
  start: number,
  end: number,
  radius: number,
): void {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const dz = to[2] - from[2];
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
  const level = Math.sqrt(dx * dx + dz * dz);
  const [cos, sin] = length ? [dy / length, level / length] : [1, 0];
  const [x, z] = level ? [dx / level, dz / level] : [0, 1];
  const width = 2 * radius;
  out[at] = (1 + (cos - 1) * x * x) * width;
  out[at + 1] = -sin * x * width;
  out[at + 2] = out[at + 8] = (cos - 1) * x * z * width;
  out[at + 9] = -sin * z * width;
  out[at + 10] = (1 + (cos - 1) * z * z) * width;
  for (let k = 0; k < 3; k++) {
    out[at + 4 + k] = (to[k] - from[k]) * (end - start);
    out[at + 12 + k] = from[k] + ((to[k] - from[k]) * (start + end)) / 2;
    out[at + 4 * k + 3] = 0;
  }
  out[at + 15] = 1;
}
