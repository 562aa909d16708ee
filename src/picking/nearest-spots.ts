import { cross, distance, dot, subtract } from 'gl-matrix/esm/vec3.js';
import { clamp } from '../math/vectors.js';
import { vertexOf } from '../scene/drawn-vertices.js';

/** A place on one triangle: its vertex indices, and the weight of each. */
export interface Spot {
  vertices: number[];
  weights: number[];
  /** From the point that was asked for, as a share of `size`. */
  gap: number;
}

/** The value at a spot, from those at its triangle's corners. */
export const interpolate = (values: number[][], weights: number[]): number[] =>
  values[0].map((_, k) => weights.reduce((sum, weight, j) => sum + weight * values[j][k], 0));

const minus = (a: number[], b: number[]): number[] => subtract([], a, b) as number[];

/** The weights of the point of a triangle that is nearest to `point`. */
function nearestWeights(corners: number[][], point: number[]): number[] {
  const normal = cross([], minus(corners[1], corners[0]), minus(corners[2], corners[0]));
  const inside = corners.map(
    (_, k) =>
      dot(normal, cross([], minus(corners[(k + 1) % 3], point), minus(corners[(k + 2) % 3], point))) /
      dot(normal, normal),
  );
  if (inside.every((weight) => weight >= 0)) return inside;
  const gap = (weights: number[]): number => distance(interpolate(corners, weights), point);
  return corners
    .map((corner, k) => {
      const edge = minus(corners[(k + 1) % 3], corner);
      const share = clamp(dot(minus(point, corner), edge) / dot(edge, edge) || 0);
      return corners.map((_, j) => (j === k ? 1 - share : j === (k + 1) % 3 ? share : 0));
    })
    .reduce((best, weights) => (gap(weights) < gap(best) ? weights : best));
}

/** The nearest spots: several where the point is on an edge or a corner, to within a small share of `size`. */
export function nearestSpots(
  triangles: ArrayLike<number>,
  p: ArrayLike<number>,
  point: number[],
  size: number,
): Spot[] {
  const slack = size * 1e-5;
  // The nearest vertex is a first bound, and no triangle is nearer than its box.
  let squared = Infinity;
  for (let corner = 0; corner < triangles.length; corner++) {
    const at = triangles[corner] * 3;
    squared = Math.min(
      squared,
      (p[at] - point[0]) ** 2 + (p[at + 1] - point[1]) ** 2 + (p[at + 2] - point[2]) ** 2,
    );
  }
  let least = Math.sqrt(squared);
  const spots: Spot[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    let boxGap = 0;
    for (let k = 0; k < 3; k++) {
      const a = p[triangles[at] * 3 + k] - point[k];
      const b = p[triangles[at + 1] * 3 + k] - point[k];
      const c = p[triangles[at + 2] * 3 + k] - point[k];
      boxGap += Math.max(0, Math.min(a, b, c), -Math.max(a, b, c)) ** 2;
    }
    if (!(Math.sqrt(boxGap) <= least + slack)) continue;
    const vertices = vertexOf(triangles, at / 3);
    const corners = vertices.map((index) => vertexOf(p, index));
    const weights = nearestWeights(corners, point);
    const gap = distance(interpolate(corners, weights), point);
    if (gap <= least + slack) spots.push({ vertices, weights, gap: gap / size });
    least = Math.min(least, gap);
  }
  return spots.filter(({ gap }) => gap * size <= least + slack);
}
