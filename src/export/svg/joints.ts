import type { Effort } from './effort.js';
import type { Face } from './faces.js';
import { Grid } from './grid.js';

/** In CSS pixels. */
const ON_EDGE = 1e-3;

/** Gives a face a corner at a point, if that lies on one of its edges. */
function addCorner({ points }: Face, x: number, y: number): void {
  for (let at = 0, last = points.length - 2; at < points.length; last = at, at += 2) {
    const [dx, dy] = [points[at] - points[last], points[at + 1] - points[last + 1]];
    const length = Math.sqrt(dx * dx + dy * dy);
    const along = ((x - points[last]) * dx + (y - points[last + 1]) * dy) / length;
    const off = ((x - points[last]) * dy - (y - points[last + 1]) * dx) / length;
    if (Math.abs(off) < ON_EDGE && along > ON_EDGE && along < length - ON_EDGE)
      return void points.splice(at, 0, x, y);
  }
}

/** Where a face was cut and its neighbour was not, the neighbour gets the same corner, so that the two can be merged. */
export function matchCorners(faces: Face[], isCut: (face: Face) => boolean, effort: Effort): void {
  const cut = faces.filter(isCut).map(({ points, source }) => ({ points: [...points], source }));
  if (!cut.length) return;
  const grid = new Grid(faces, effort);
  for (const { points, source } of cut)
    for (let at = 0; at < points.length; at += 2) {
      const [x, y] = [points[at], points[at + 1]];
      for (const face of grid.near([x - ON_EDGE, y - ON_EDGE, x + ON_EDGE, y + ON_EDGE]))
        if (face.source.copy === source.copy) addCorner(face, x, y);
    }
}
