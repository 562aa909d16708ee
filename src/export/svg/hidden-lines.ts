import { mix } from '../../math/vectors.js';
import type { Effort } from './effort.js';
import { colorAt, isOpaque, visitFaces, type Face } from './faces.js';
import { Grid } from './grid.js';
import type { Item } from './items.js';
import { insideEdge, valueAt } from './polygons.js';
import type { Segment } from './segments.js';

// Lines are painted over all surfaces. What is hidden of them is left out, and what is behind something see-through
// takes on its colour, which gives the same pixels as painting it first.

/** Faces are widened by this many pixels, so that no line shows between two of them. */
const OVERLAP = 1e-4;
/** In CSS pixels. */
const SHORTEST = 0.02;
const WIDTH_LIFT = 12;

/** A piece of a line that shows. */
export interface Stroke {
  /** x, y and depth. */
  ends: number[][];
  /** For each end, whether the line goes on behind something. */
  areCut: boolean[];
  width: number;
  color: number[];
  rank: number;
  /** What it is sorted by. */
  depth: number;
}

/** The shares of a segment between which a face is in front of it. */
function coveredSpan({ from, to, copy }: Segment, { points, source }: Face): number[] | undefined {
  const { rank } = source.copy;
  if (rank < copy.rank || (rank && rank === copy.rank)) return;
  let start = 0;
  let end = 1;
  const keepPositive = (here: number, there: number): boolean => {
    if (here < 0) start = there < 0 ? 1 : Math.max(start, here / (here - there));
    else if (there < 0) end = Math.min(end, here / (here - there));
    return start < end;
  };
  const { depth } = source;
  if (
    !rank &&
    !keepPositive(from[2] - valueAt(depth, from[0], from[1]), to[2] - valueAt(depth, to[0], to[1]))
  )
    return;
  for (let at = 0; at < points.length; at += 2) {
    const edge = insideEdge(points, at);
    if (!keepPositive(valueAt(edge, from[0], from[1]) + OVERLAP, valueAt(edge, to[0], to[1]) + OVERLAP))
      return;
  }
  return [start, end];
}

/** Whether only the GPU knows what shows through a face. */
function needsGpu(face: Face): boolean {
  const { batch, isPlain } = face.source.copy.item;
  const { alphaMode, blend, textures } = batch.material;
  if (isPlain) return false;
  const hasHoles =
    batch.hasPixelAlpha || (alphaMode !== 'opaque' && alphaMode !== 'blend' && textures.length > 0);
  return hasHoles || batch.isGlass || blend !== 'normal' || !!batch.geometry.transparent || !isOpaque(face);
}

/** Notes on each segment what covers it. Returns the items with a line behind a face that needs the GPU. */
export function findCovers(segments: Segment[], solids: Item[], effort: Effort): Set<Item> {
  const grid = new Grid(segments, effort);
  const doubtful = new Set<Item>();
  visitFaces(solids, (face) => {
    for (const segment of grid.near(face.extent)) {
      const { item } = segment.copy;
      const span = coveredSpan(segment, face);
      if (!span) continue;
      const [start, end] = span;
      if (needsGpu(face)) doubtful.add(item);
      else if (isOpaque(face)) segment.covers.push({ start, end });
      else if (!item.isOverlay) segment.covers.push({ start, end, face });
    }
  });
  return doubtful;
}

/** The gaps between the opaque covers of a segment. */
function openSpans({ covers }: Segment): number[][] {
  const spans = [];
  let reached = 0;
  for (const { start, end } of covers.filter(({ face }) => !face).sort((a, b) => a.start - b.start)) {
    if (start > reached) spans.push([reached, start]);
    reached = Math.max(reached, end);
  }
  return reached < 1 ? [...spans, [reached, 1]] : spans;
}

function tinted({ from, to, color, covers }: Segment, share: number): number[] {
  const [x, y] = mix(from, to, share);
  return covers
    .flatMap(({ start, end, face }) => (face && start <= share && share < end ? face.source : []))
    .sort((a, b) => a.copy.rank - b.copy.rank || valueAt(b.depth, x, y) - valueAt(a.depth, x, y))
    .reduce(
      (under, source) => mix(under, [...colorAt(source, x, y).slice(0, 3), under[3]], source.copy.alpha),
      color,
    );
}

/** The shares at which the number of see-through faces before a segment changes. */
function tintChanges({ covers }: Segment, least: number): number[] {
  const veils = covers.filter(({ face }) => face);
  const goesOn = (share: number, end: 'start' | 'end', { source }: Face): boolean =>
    veils.some(
      (veil) =>
        Math.abs(veil[end] - share) < least &&
        veil.face!.source !== source &&
        veil.face!.source.copy === source.copy,
    );
  return veils
    .flatMap(({ start, end, face }) =>
      [goesOn(start, 'end', face!) ? [] : start, goesOn(end, 'start', face!) ? [] : end].flat(),
    )
    .sort((a, b) => a - b);
}

export function strokesOf(segment: Segment): Stroke[] {
  const { from, to, width, copy, covers, color } = segment;
  const { rank, item } = copy;
  // Of two lines along one path the wider is on top, though they are cut into pieces at different places.
  const depth = item.lens.lifted((from[2] + to[2]) / 2, WIDTH_LIFT * Math.log2(1 + width));
  if (!covers.length) return [{ ends: [from, to], areCut: [false, false], width, color, rank, depth }];
  const least = SHORTEST / Math.hypot(to[0] - from[0], to[1] - from[1]);
  const changes = tintChanges(segment, least);
  return openSpans(segment).flatMap(([start, end]) => {
    if (!(end - start > least)) return [];
    const stops = [start];
    for (const share of changes) if (share > stops.at(-1)! + least && share < end - least) stops.push(share);
    return stops.map((first, k): Stroke => {
      const last = stops[k + 1] ?? end;
      return {
        ends: [mix(from, to, first), mix(from, to, last)],
        areCut: [first === start && start > 0, last === end && end < 1],
        width,
        color: tinted(segment, (first + last) / 2),
        rank,
        depth,
      };
    });
  });
}
