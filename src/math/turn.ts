import { cross, dot, normalize } from 'gl-matrix/esm/vec3.js';

/** A vector after a right-handed turn about an axis, by an angle in radians. */
export function turnedAbout(vector: number[], axis: number[], angle: number): number[] {
  const pole = normalize([], axis);
  const across = cross([], pole, vector);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return vector.map((part, k) => part * cos + across[k] * sin + pole[k] * dot(pole, vector) * (1 - cos));
}
