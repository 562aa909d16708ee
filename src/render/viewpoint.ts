import { cross, dot } from 'gl-matrix/esm/vec3.js';
import type { Camera } from '../scene/camera.js';

/**
 * Where the lines of sight meet, in homogeneous coordinates: w is 0 for parallel ones. It is the point that
 * lands on (0, 0, -1, 0) in clip space, so it also holds for an author's own matrices and for a morphing view.
 */
export function viewpointOf({ viewProjection: m }: Camera): number[] {
  const columns = [0, 4, 8, 12].map((at) => [m[at], m[at + 1], m[at + 3]]);
  let z = 0;
  const point = columns.map((column, k) => {
    const [a, b, c] = columns.filter((other) => other !== column);
    const cofactor = dot(a, cross([], b, c)) * (-1) ** k;
    z += cofactor * m[k * 4 + 2];
    return cofactor;
  });
  return point.map((part) => part / -z);
}
