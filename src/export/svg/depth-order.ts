import { faceOf, SPECK, type Face } from './faces.js';
import {
  ABOVE,
  areaOf,
  BOTH_SIDES,
  intersection,
  overlap,
  partOf,
  signsOn,
  type Affine,
} from './polygons.js';

type Order = 'apart' | 'before' | 'behind' | 'crossing';

/** Meshes that are known to share a plane may be this many times further apart than others that count as level. */
const LAYER_SLACK = 12;

/** How much deeper one face is than another. */
export function depthPast({ source: { depth: a } }: Face, { source: { depth: b } }: Face): Affine {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** Where the first face is against the second, in the part of the picture that they share. */
export function orderOf(a: Face, b: Face): Order {
  if (a.source === b.source || !overlap(a.points, b.points)) return 'apart';
  const { copy, index, slack } = a.source;
  const other = b.source;
  const isLater = index > other.index;
  if (copy.rank !== other.copy.rank) return copy.rank > other.copy.rank ? 'before' : 'behind';
  if (copy.rank) return isLater ? 'before' : 'behind';
  const past = depthPast(a, b);
  const least = Math.max(slack, other.slack) * (copy.layer === other.copy.layer ? 1 : LAYER_SLACK);
  let signs = signsOn(a.points, past, least);
  if (signs === BOTH_SIDES) signs = signsOn(b.points, past, least);
  if (signs === BOTH_SIDES) signs = signsOn(intersection(a.points, b.points), past, least);
  if (signs) return signs === BOTH_SIDES ? 'crossing' : signs === ABOVE ? 'behind' : 'before';
  if (copy.layer !== other.copy.layer) return copy.layer > other.copy.layer ? 'before' : 'behind';
  // In one plane, the first opaque face keeps its place, and what is see-through lies on it.
  const [isSolid, isOtherSolid] = [copy.alpha === 1, other.copy.alpha === 1];
  return (isSolid === isOtherSolid ? isLater !== isSolid : isOtherSolid) ? 'before' : 'behind';
}

/** The two sides of a face, or the face alone if one of them would be a mere speck. */
export function split(face: Face, line: Affine): Face[] {
  const sides = [partOf(face.points, line), partOf(face.points, line, -1)];
  return sides.every((points) => areaOf(points) > SPECK)
    ? sides.map((points) => faceOf(face.source, points))
    : [face];
}

/** Whether the first of two faces is painted later. Where they still cross, all but a speck is on one side. */
export function liesOver(a: Face, b: Face, order: Order): boolean {
  if (order !== 'crossing') return order === 'before';
  const shared = intersection(a.points, b.points);
  return areaOf(partOf(shared, depthPast(a, b))) < areaOf(shared) / 2;
}
