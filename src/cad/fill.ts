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

/** For each stretch that is inside, its left segment and its right one. Segments that lie on each other count as one. */
function stretchesOf(
  active: Segment[],
  y: number,
  near: number,
  isInside: (counts: number[]) => boolean,
): Map<Segment, Segment> {
  const stretches = new Map<Segment, Segment>();
  const counts = active[0]?.steps.map(() => 0);
  let left: Segment | undefined;
  active.forEach((segment, k) => {
    segment.steps.forEach((step, count) => (counts[count] += step));
    if (active[k + 1] && xAt(active[k + 1], y) - xAt(segment, y) < near) return;
    if (isInside(counts)) left ??= segment;
    else if (left) {
      stretches.set(left, segment);
      left = undefined;
    }
  });
  return stretches;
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

/** The sides of the inside, linked into loops. `near` is the distance within which two segments lie on each other. */
export function sidesOf(segments: Segment[], isInside: (counts: number[]) => boolean, near: number): Side[] {
  const sides: Side[] = [];
  const waiting = segments.filter(({ y0, y1 }) => y0 < y1).sort((a, b) => b.y0 - a.y0);
  /** The sides that the line is on: those that run down, and those that run up. */
  const open = [new Map<Segment, Side>(), new Map<Segment, Side>()];
  let active: Segment[] = [];
  for (let y = waiting.at(-1)?.y0 ?? Infinity, next; y < Infinity; y = next) {
    active = active.filter(({ y1 }) => y1 > y);
    while (waiting.at(-1)?.y0 === y) active.push(waiting.pop()!);
    next = active.reduce((least, { y1 }) => Math.min(least, y1), waiting.at(-1)?.y0 ?? Infinity);
    next = sortAbove(active, y, next, near);
    const stretches = stretchesOf(active, (y + next) / 2, near, isInside);
    const [arriving, leaving]: Side[][] = [[], []];
    const bounds = [new Set(stretches.keys()), new Set(stretches.values())];
    const corners = bounds
      .flatMap((bounding, k) =>
        [...bounding, ...open[k].keys()].filter((each) => bounding.has(each) !== open[k].has(each)),
      )
      .map((segment) => xAt(segment, y));
    const xs = [...stretches].flat().map((segment) => xAt(segment, y));
    corners.push(...xs.filter((x, k) => x - xs[k - 1] <= near));
    bounds.forEach((bounding, runsUp) => {
      for (const [segment, side] of open[runsUp]) {
        // A side that another touches gets a corner there too.
        const isTouched = corners.some((x) => Math.abs(x - xAt(segment, y)) <= near);
        if (!isTouched && bounding.delete(segment)) continue;
        side[runsUp ? 'to' : 'from'] = [xAt(segment, y), y];
        (runsUp ? arriving : leaving).push(side);
        open[runsUp].delete(segment);
      }
      for (const segment of bounding) {
        const foot = [xAt(segment, y), y];
        const side = { segment, runsUp: !!runsUp, from: foot, to: foot };
        (runsUp ? leaving : arriving).push(side);
        open[runsUp].set(segment, side);
        sides.push(side);
      }
    });
    link(arriving, leaving, near);
    for (const [left, right] of stretches) unite(open[0].get(left)!, open[1].get(right)!);
  }
  return sides;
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
