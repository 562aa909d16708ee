import { addScaled, unit } from '../math/vectors.js';
import type { Outline, Point } from './simplify.js';

/** In pixels. It must outlast rounding to 32 bits. */
const GAP = 0.02;

const placeOf = (point: Point): string => `${point.map((part) => Math.round(part / GAP))}`;

/**
 * Draws back the corners that touch, as a pixel font's do, each between its own two sides. Four walls would otherwise
 * share an edge, which is no solid that a printer's software accepts.
 */
export function withCornersApart(outlines: Outline[]): Outline[] {
  const counts = new Map<string, number>();
  for (const place of outlines.flat(2).map(placeOf)) counts.set(place, (counts.get(place) ?? 0) + 1);
  const drawnBack = (point: Point, k: number, ring: Point[]): Point =>
    counts.get(placeOf(point))! > 1
      ? ([ring.at(k - 1)!, ring[(k + 1) % ring.length]].reduce<number[]>(
          (moved, neighbour) => addScaled(moved, unit(addScaled(neighbour, point, -1)), GAP),
          point,
        ) as Point)
      : point;
  return outlines.map((outline) => outline.map((ring) => ring.map(drawnBack)));
}
