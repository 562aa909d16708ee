import { clamp } from '../../math/vectors.js';

/** How far a simplified path may stray, in steps of the lattice. Rounding alone moves a corner by nearly as much. */
const STRAY = 1;

/** A chain of points without those that it hardly needs (Douglas and Peucker). */
export function simplified(points: number[][]): number[][] {
  const kept = [points[0]];
  const ends = [points.length - 1];
  for (let start = 0; ends.length;) {
    const end = ends[ends.length - 1];
    const [x, y] = points[start];
    const dx = points[end][0] - x;
    const dy = points[end][1] - y;
    const squared = dx * dx + dy * dy || 1;
    let furthest = 0;
    let most = STRAY * STRAY;
    for (let k = start + 1; k < end; k++) {
      const px = points[k][0] - x;
      const py = points[k][1] - y;
      const share = clamp((px * dx + py * dy) / squared);
      const away = (px - dx * share) ** 2 + (py - dy * share) ** 2;
      if (away <= most) continue;
      most = away;
      furthest = k;
    }
    if (furthest) ends.push(furthest);
    else kept.push(points[(start = ends.pop()!)]);
  }
  return kept;
}

/** A chain of points with whole coordinates. */
export function pathData(points: number[][]): string {
  let data = `M${points[0][0]} ${points[0][1]}l`;
  for (let k = 1; k < points.length; k++) {
    const dx = points[k][0] - points[k - 1][0];
    const dy = points[k][1] - points[k - 1][1];
    data += `${k > 1 && dx >= 0 ? ' ' : ''}${dx}${dy >= 0 ? ' ' : ''}${dy}`;
  }
  return data;
}
