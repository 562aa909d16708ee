import type { Sphere } from './spheres.js';

/** a b c d, with a unit normal a b c. Inside is where a x + b y + c z + d is positive. */
export type Plane = number[];

/** For x, y and perhaps z: the two planes between which a projection keeps that coordinate within ± its limit. */
export const clipPlanes = (projection: ArrayLike<number>, limits: number[]): Plane[] =>
  limits.flatMap((limit, axis) =>
    [-1, 1].map((sign) => {
      const plane = [0, 4, 8, 12].map((at) => projection[at + 3] * limit + projection[at + axis] * sign);
      const size = Math.hypot(plane[0], plane[1], plane[2]) || 1;
      return plane.map((part) => part / size);
    }),
  );

/** Whether a sphere reaches inside all the planes. */
export function reachesInside(planes: Plane[], sphere: Sphere): boolean {
  for (const p of planes)
    if (p[0] * sphere[0] + p[1] * sphere[1] + p[2] * sphere[2] + p[3] < -sphere[3]) return false;
  return true;
}
