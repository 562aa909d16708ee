import type { Plane } from './planes.js';
import { mix } from './vectors.js';

// Apart from `planes.ts`, which is in the first script.

/** How far a point lies inside a plane. */
export const heightOver = (plane: Plane, point: ArrayLike<number>): number =>
  plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];

/** The same plane in the space that a matrix starts from. Its normal is no longer of unit length. */
export const planeBefore = (plane: Plane, matrix: ArrayLike<number>): Plane =>
  [0, 4, 8, 12].map((at) => plane.reduce((sum, part, k) => sum + part * matrix[at + k], 0));

/** With a normal of unit length. One with no normal holds everywhere or nowhere. */
export function normalized(plane: Plane): Plane {
  const size = Math.hypot(plane[0], plane[1], plane[2]);
  return size ? plane.map((part) => part / size) : [0, 0, 0, plane[3] > 0 ? 1e30 : -1e30];
}

/** The parts of a convex polygon outside and inside a plane. Either may have no vertices. */
export function splitPolygon(polygon: number[][], depthOf: (vertex: number[]) => number): number[][][] {
  const depths = polygon.map(depthOf);
  const sides: number[][][] = [[], []];
  polygon.forEach((vertex, k) => {
    const next = (k + 1) % polygon.length;
    sides[+(depths[k] > 0)].push(vertex);
    if (depths[k] > 0 === depths[next] > 0) return;
    const crossing = mix(vertex, polygon[next], depths[k] / (depths[k] - depths[next]));
    for (const side of sides) side.push(crossing);
  });
  return sides;
}
