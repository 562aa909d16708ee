export type Point = [x: number, y: number];
/** The ring around one piece of a letter, and then those of its holes. */
export type Outline = Point[][];

/** How far a simplified outline may lie from the traced one, in pixels. */
const TOLERANCE = 0.16;
/** An outline that turns by more than this at once has a corner there. */
const COS_CORNER = Math.cos(Math.PI / 6);
/** Tracing cuts a corner off by less than so many pixels. */
const CHAMFER = 2.5;

const between = (a: Point, b: Point): Point => [b[0] - a[0], b[1] - a[1]];
const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
const distance = (a: Point, b: Point): number => Math.hypot(...between(a, b));

/** Whether an outline has a corner between steps in these two directions. */
export const isCorner = (a: Point, b: Point): boolean =>
  a[0] * b[0] + a[1] * b[1] < COS_CORNER * Math.hypot(...a) * Math.hypot(...b);

/** A stretch of the traced ring that is as good as straight, by the places of its ends. They may run past the ring's end. */
type Side = [from: number, to: number];

/** Douglas and Peucker's method, from the point farthest from any first one, which a straight side never holds. */
function sidesOf(at: (place: number) => Point, count: number): Side[] {
  const farthest = (from: number, to: number, measure: (point: Point) => number): number => {
    let found = from;
    for (let place = from + 1, most = TOLERANCE; place < to; place++) {
      const away = measure(at(place));
      if (away > most) [found, most] = [place, away];
    }
    return found;
  };
  const split = (from: number, to: number): Side[] => {
    const [start, step] = [at(from), between(at(from), at(to))];
    const length = Math.hypot(...step);
    const middle = farthest(from, to, (point) =>
      length ? Math.abs(cross(step, between(start, point))) / length : distance(start, point),
    );
    return middle === from ? [[from, to]] : [...split(from, middle), ...split(middle, to)];
  };
  const first = farthest(0, count, (point) => distance(at(0), point));
  return split(first, first + count);
}

function simplifiedRing(ring: Point[], sharpens: boolean): Point[] {
  const at = (place: number): Point => ring[place % ring.length];
  const all = sidesOf(at, ring.length);
  const long = all.filter(([from, to]) => distance(at(from), at(to)) > CHAMFER);
  if (!sharpens || long.length < 3) return all.map(([from]) => at(from));
  /** A point and a direction, from within the side, since its ends may be rounded. */
  const lineOf = ([from, to]: Side): Point[] => {
    const inset = Math.min(2, Math.floor((to - from) / 4));
    return [at(from + inset), between(at(from + inset), at(to - inset))];
  };
  return long.flatMap((side, k) => {
    const next = long[(k + 1) % long.length];
    const [[p, u], [q, v]] = [lineOf(side), lineOf(next)];
    const along = cross(between(p, q), v) / cross(u, v);
    const corner: Point = [p[0] + u[0] * along, p[1] + u[1] * along];
    if (isCorner(u, v) && [side[1], next[0]].every((end) => distance(corner, at(end)) < CHAMFER))
      return [corner];
    const points = [];
    for (let place = all.indexOf(side); all[place] !== next; place = (place + 1) % all.length)
      points.push(at(all[place][1]));
    return points;
  });
}

function crossesItself(outline: Outline): boolean {
  const edges = outline.flatMap((ring) => ring.map((point, k) => [point, ring[(k + 1) % ring.length]]));
  const sideOf = ([a, b]: Point[], point: Point): number =>
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
  const parts = (line: Point[], [a, b]: Point[]): boolean => sideOf(line, a) * sideOf(line, b) < 0;
  // Sorted by their left ends, each edge need only meet those that start before it ends.
  const leftOf = ([a, b]: Point[]): number => Math.min(a[0], b[0]);
  return edges
    .sort((a, b) => leftOf(a) - leftOf(b))
    .some((edge, k) => {
      while (++k < edges.length && leftOf(edges[k]) <= Math.max(edge[0][0], edge[1][0]))
        if (parts(edge, edges[k]) && parts(edges[k], edge)) return true;
    });
}

/**
 * A traced outline with few points on its curves, none on its straight sides, and its corners sharp again. Where
 * that would make hairlines cross, and so leave the solid open, it does less. A speck gives no rings.
 */
export function simplified(traced: Outline): Outline {
  for (const sharpens of [true, false]) {
    const rings = traced.map((ring) => simplifiedRing(ring, sharpens));
    if (rings[0].length < 3) return [];
    const outline = rings.filter((ring) => ring.length > 2);
    if (!crossesItself(outline)) return outline;
  }
  return traced;
}
