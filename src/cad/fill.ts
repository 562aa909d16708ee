import earcut, { refine } from 'earcut';

// Fills the inside of any set of closed outlines, which may cross, touch and lie within each other. A line sweeps
// upward and finds the pieces of them that bound the inside. Those make plain polygons with holes, as earcut needs.

/** A piece of an outline, from its lower end to its upper. None is level. */
export interface Segment {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  /** What crossing it from the left adds to each of the counts that say what is inside. */
  steps: number[];
  /** The piece of it that the sweeping line is on, while that bounds the inside. */
  side?: Side;
}

/** A piece of a segment that has the inside to its left. */
export interface Side {
  segment: Segment;
  runsUp: boolean;
  from: number[];
  to: number[];
  next?: Side;
  /** Leads toward the one side that stands for its polygon. */
  leader?: Side;
}

export const segmentBetween = ([x0, y0]: number[], [x1, y1]: number[], steps: number[]): Segment =>
  y0 < y1 ? { x0, y0, x1, y1, steps } : { x0: x1, y0: y1, x1: x0, y1: y0, steps: steps.map((step) => -step) };

const xAt = ({ x0, y0, x1, y1 }: Segment, y: number): number =>
  y === y1 ? x1 : x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);

/** Sorts segments from left to right just above `bottom`. Returns how far up, to `top`, that order holds. */
function sortAbove(active: Segment[], bottom: number, top: number, near: number): number {
  for (let reach = Infinity; top < reach;) {
    const middle = (bottom + (reach = top)) / 2;
    active.sort((a, b) => xAt(a, middle) - xAt(b, middle));
    for (let k = 1; k < active.length; k++) {
      const below = xAt(active[k], bottom) - xAt(active[k - 1], bottom);
      const above = xAt(active[k], reach) - xAt(active[k - 1], reach);
      if (Math.min(below, above) >= -near) continue;
      const crossing = bottom + ((reach - bottom) * below) / (below - above);
      if (crossing > bottom + near / 1e3 && crossing < top - near / 1e3) top = crossing;
    }
  }
  return top;
}

/** The left and the right segment of each stretch that is inside. Segments that lie on each other count as one. */
function boundsAt(
  active: Segment[],
  y: number,
  near: number,
  isInside: (counts: number[]) => boolean,
): Segment[] {
  const bounds: Segment[] = [];
  const counts = active[0]?.steps.map(() => 0);
  for (let k = 0; k < active.length; k++) {
    const segment = active[k];
    for (let count = 0; count < counts.length; count++) counts[count] += segment.steps[count];
    if (k + 1 < active.length && xAt(active[k + 1], y) - xAt(segment, y) < near) continue;
    if (+isInside(counts) !== bounds.length % 2) bounds.push(segment);
  }
  if (bounds.length % 2) bounds.pop();
  return bounds;
}

function leaderOf(side: Side): Side {
  for (; side.leader; side = side.leader) side.leader = side.leader.leader ?? side.leader;
  return side;
}

function unite(a: Side, b: Side): void {
  if (leaderOf(a) !== leaderOf(b)) leaderOf(a).leader = leaderOf(b);
}

/** From 0 to 2π, how far clockwise the way out along one side lies from the way back along another. */
function wedgeBetween(arrival: Side, departure: Side): number {
  const angleOf = ({ segment: { x0, y0, x1, y1 }, runsUp }: Side): number =>
    Math.atan2(y1 - y0, x1 - x0) + (runsUp ? 0 : Math.PI);
  return (angleOf(arrival) - angleOf(departure) + 3 * Math.PI) % (2 * Math.PI);
}

/** No side is level, so each that ends on a line meets one that starts there. Where loops touch, they stay apart. */
function link(arriving: Side[], leaving: Side[], near: number): void {
  arriving.sort((a, b) => a.to[0] - b.to[0]);
  leaving.sort((a, b) => a.from[0] - b.from[0]);
  for (const side of arriving) {
    const meeting = leaving.filter(({ from }) => from[0] - leaving[0].from[0] <= near);
    const [next] = meeting.sort((a, b) => wedgeBetween(side, a) - wedgeBetween(side, b));
    for (const other of meeting) other.from = next.from;
    leaving.splice(leaving.indexOf(next), 1);
    unite(side, (side.next = next));
  }
}

/** Ends and starts sides on the line at `y`, so that they are those of `bounds`. Returns them, and adds the new ones to `all`. */
function advance(open: Side[], bounds: Segment[], y: number, near: number, all: Side[]): Side[] {
  const corners: number[] = [];
  const xs = bounds.map((segment) => xAt(segment, y));
  const kept = bounds.map((segment, k) => {
    const side = segment.side?.runsUp === (k % 2 === 1) ? segment.side : undefined;
    if (!side || (k && xs[k] - xs[k - 1] <= near)) corners.push(xs[k]);
    return side;
  });
  const going = new Set(kept);
  for (const side of open) if (!going.has(side)) corners.push(xAt(side.segment, y));
  // A side that another touches gets a corner there too.
  for (let k = 0; k < kept.length; k++)
    if (corners.some((x) => Math.abs(x - xs[k]) <= near)) going.delete(kept[k]);

  const arriving: Side[] = [];
  const leaving: Side[] = [];
  for (const side of open) {
    if (going.has(side)) continue;
    side[side.runsUp ? 'to' : 'from'] = [xAt(side.segment, y), y];
    side.segment.side = undefined;
    (side.runsUp ? arriving : leaving).push(side);
  }
  const sides = bounds.map((segment, k) => {
    if (segment.side) return segment.side;
    const side = (segment.side = { segment, runsUp: k % 2 === 1, from: [xs[k], y], to: [xs[k], y] });
    (side.runsUp ? leaving : arriving).push(side);
    all.push(side);
    return side;
  });
  link(arriving, leaving, near);
  for (let k = 0; k < sides.length; k += 2) unite(sides[k], sides[k + 1]);
  return sides;
}

/** The sides of the inside, linked into loops. `near` is the distance within which two segments lie on each other. */
export function sidesOf(segments: Segment[], isInside: (counts: number[]) => boolean, near: number): Side[] {
  const all: Side[] = [];
  const waiting = segments.filter(({ y0, y1 }) => y0 < y1).sort((a, b) => b.y0 - a.y0);
  let open: Side[] = [];
  let active: Segment[] = [];
  for (let y = waiting.at(-1)?.y0 ?? Infinity, next; y < Infinity; y = next) {
    active = active.filter(({ y1 }) => y1 > y);
    while (waiting.at(-1)?.y0 === y) active.push(waiting.pop()!);
    next = active.reduce((least, { y1 }) => Math.min(least, y1), waiting.at(-1)?.y0 ?? Infinity);
    next = sortAbove(active, y, next, near);
    open = advance(open, boundsAt(active, (y + next) / 2, near, isInside), y, near, all);
  }
  return all;
}

const areaOf = (loop: number[][]): number =>
  loop.reduce((sum, [x, y], k) => sum + (loop.at(k - 1)![0] - x) * (loop.at(k - 1)![1] + y), 0);

/** The corners of triangles that fill the inside, counter-clockwise. */
export function trianglesWithin(sides: Side[]): number[][] {
  const polygons = new Map<Side, number[][][]>();
  const unvisited = new Set(sides);
  for (const first of unvisited) {
    const loop: number[][] = [];
    for (let side = first; unvisited.delete(side); side = side.next!) loop.push(side.from);
    if (!polygons.get(leaderOf(first))?.push(loop)) polygons.set(leaderOf(first), [loop]);
  }
  return [...polygons.values()].flatMap((loops) => {
    const byArea = loops.map((loop) => ({ loop, area: areaOf(loop) })).sort((a, b) => b.area - a.area);
    const corners = byArea.flatMap(({ loop }) => loop);
    let end = 0;
    const holes = byArea.map(({ loop }) => (end += loop.length)).slice(0, -1);
    const numbers = corners.flat();
    const triangles = earcut(numbers, holes);
    // The depth of a sliver is too rough to keep it under a cap that lies on it.
    refine(triangles, numbers);
    return triangles.map((corner) => corners[corner]);
  });
}
