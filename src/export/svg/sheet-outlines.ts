import type { Effort } from './effort.js';
import { Grid } from './grid.js';
import { Outline, type Lattice } from './outline.js';
import { areaOf, extentOf, intersection, overlap } from './polygons.js';
import type { Sheet } from './sheets.js';

/** How far a colour is spread under its neighbours, in CSS pixels. */
export const SPREAD = 1;
/** A strip of which this share is covered may stick out with the rest, as rounding makes it. */
const WHOLE = 0.9;

/** The outline of each sheet. Where a later opaque one meets it edge to edge, it reaches a little way under that. */
export function outlinesOf(sheets: Sheet[], lattice: Lattice, effort: Effort): Outline[] {
  const covers = sheets.flatMap(({ faces, alpha }, sheet) =>
    alpha < 1 || !sheet ? [] : faces.map(({ points, extent }) => ({ points, extent, sheet })),
  );
  const grid = new Grid(covers, effort);
  const laterEdges = new Set<string>();
  const outlines: Outline[] = [];
  for (let sheet = sheets.length - 1; sheet >= 0; sheet--) {
    const outline = (outlines[sheet] = new Outline(lattice));
    for (const { points } of sheets[sheet].faces) outline.add(points);
    const { border } = outline;
    for (const [from, to] of border) {
      if (!laterEdges.has(`${to} ${from}`)) continue;
      const [[x0, y0], [x1, y1]] = [from, to].map((key) =>
        lattice.pointOf(key).map((part) => part / lattice.scale),
      );
      const reach = SPREAD / Math.hypot(x1 - x0, y1 - y0);
      const [dx, dy] = [(y1 - y0) * reach, (x0 - x1) * reach];
      const strip = [x0, y0, x0 + dx, y0 + dy, x1 + dx, y1 + dy, x1, y1];
      const covered = grid
        .near(extentOf(strip))
        .filter((cover) => cover.sheet > sheet && overlap(strip, cover.points))
        .map((cover) => intersection(strip, cover.points));
      // Near a silhouette the neighbour is thinner than the strip.
      const isWhole = covered.reduce((sum, piece) => sum + areaOf(piece), 0) > WHOLE * areaOf(strip);
      for (const piece of isWhole ? [strip] : covered) outline.add(piece);
    }
    if (sheets[sheet].alpha === 1) for (const [from, to] of border) laterEdges.add(`${from} ${to}`);
  }
  return outlines;
}
