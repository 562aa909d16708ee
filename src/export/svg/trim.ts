import { split } from './depth-order.js';
import type { Effort } from './effort.js';
import type { Face } from './faces.js';
import {
  BOTH_SIDES,
  insideEdge,
  isOutside,
  overlap,
  signsOn,
  type Affine,
  type Polygon,
} from './polygons.js';

/** In CSS pixels. */
const NEAR = 0.01;

/** Whether a line has corners of a polygon well on both of its sides. */
const passesThrough = (line: Affine, points: Polygon): boolean => signsOn(points, line, NEAR) === BOTH_SIDES;

/** A face cut along the outline of some others, if that frees a part of it from them. */
export function trimmed(face: Face, others: Face[], effort: Effort): Face[] | undefined {
  const edges = new Map<number, { ends: number[]; line: Affine }>();
  effort.spend(3 * others.length);
  for (const { points } of others)
    for (let at = 0; at < points.length; at += 2) {
      const next = (at + 2) % points.length;
      const ends = [points[at], points[at + 1], points[next], points[next + 1]];
      const line = insideEdge(points, at);
      if (!passesThrough(line, face.points) || isOutside(ends, face.points)) continue;
      // An edge and its twin have one middle, and opposite directions.
      const middle =
        Math.round((ends[0] + ends[2]) / NEAR) * 2 ** 24 + Math.round((ends[1] + ends[3]) / NEAR);
      const twin = edges.get(middle)?.line;
      if (twin && twin[0] * line[0] + twin[1] * line[1] < 0) edges.delete(middle);
      else edges.set(middle, { ends, line });
    }
  let pieces = [face];
  for (const { ends, line } of edges.values()) {
    effort.spend(pieces.length);
    pieces = pieces.flatMap((piece) =>
      passesThrough(line, piece.points) && !isOutside(ends, piece.points) ? split(piece, line) : piece,
    );
  }
  effort.spend((pieces.length * others.length) / 4);
  const isFree = ({ points }: Face): boolean => !others.some((other) => overlap(points, other.points));
  return pieces.length > 1 && pieces.some(isFree) ? pieces : undefined;
}
