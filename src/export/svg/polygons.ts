// Convex polygons in the picture, whose y runs down.

/** x y, x y and so on, clockwise as it is seen. */
export type Polygon = number[];
/** a b c, for a·x + b·y + c. */
export type Affine = number[];
/** Left, top, right and bottom. */
export type Extent = number[];

/** Polygons that reach no further than this into each other only touch. In CSS pixels. */
const TOUCH = 0.005;

export const valueAt = (affine: Affine, x: number, y: number): number =>
  affine[0] * x + affine[1] * y + affine[2];

export function extentOf(points: Polygon): Extent {
  const extent = [points[0], points[1], points[0], points[1]];
  for (let at = 2; at < points.length; at++) {
    const axis = at & 1;
    if (points[at] < extent[axis]) extent[axis] = points[at];
    else if (points[at] > extent[axis + 2]) extent[axis + 2] = points[at];
  }
  return extent;
}

/** Negative for one that runs the other way. */
export function areaOf(p: Polygon): number {
  let twice = 0;
  for (let at = 4; at < p.length; at += 2)
    twice += (p[at - 2] - p[0]) * (p[at + 1] - p[1]) - (p[at] - p[0]) * (p[at - 1] - p[1]);
  return twice / 2;
}

export function middleOf(points: Polygon): number[] {
  const middle = [0, 0];
  for (let at = 0; at < points.length; at++) middle[at & 1] += (2 * points[at]) / points.length;
  return middle;
}

/** The distance inside the edge that starts at `points[at]`. */
export function insideEdge(points: Polygon, at: number): Affine {
  const next = (at + 2) % points.length;
  const dx = points[next] - points[at];
  const dy = points[next + 1] - points[at + 1];
  const length = Math.sqrt(dx * dx + dy * dy);
  return length > 1e-9
    ? [-dy / length, dx / length, (dy * points[at] - dx * points[at + 1]) / length]
    : [0, 0, 1];
}

export const [ABOVE, BELOW, BOTH_SIDES] = [1, 2, 3];

/** `ABOVE` where a function is past `slack` at some of the points, `BELOW` where it is under -`slack`, or both. */
export function signsOn(points: Polygon, affine: Affine, slack: number): number {
  let signs = 0;
  for (let at = 0; at < points.length; at += 2) {
    const value = valueAt(affine, points[at], points[at + 1]);
    signs |= value > slack ? ABOVE : value < -slack ? BELOW : 0;
  }
  return signs;
}

/** The part where a function has this sign. It may have no points. */
export function partOf(points: Polygon, affine: Affine, sign = 1): Polygon {
  const part: Polygon = [];
  let last = points.length - 2;
  let before = sign * valueAt(affine, points[last], points[last + 1]);
  for (let at = 0; at < points.length; last = at, at += 2) {
    const here = sign * valueAt(affine, points[at], points[at + 1]);
    if (before * here < 0) {
      const share = before / (before - here);
      part.push(
        points[last] + (points[at] - points[last]) * share,
        points[last + 1] + (points[at + 1] - points[last + 1]) * share,
      );
    }
    if (here >= 0) part.push(points[at], points[at + 1]);
    before = here;
  }
  return part;
}

export function intersection(a: Polygon, b: Polygon): Polygon {
  for (let at = 0; at < b.length && a.length; at += 2) a = partOf(a, insideEdge(b, at));
  return a;
}

/** Whether all of some points lie outside one edge of a polygon, or no more than `slack` inside it. */
export function isOutside(points: Polygon, polygon: Polygon, slack = TOUCH): boolean {
  for (let at = 0, last = polygon.length - 2; at < polygon.length; last = at, at += 2) {
    const dx = polygon[at] - polygon[last];
    const dy = polygon[at + 1] - polygon[last + 1];
    const length = Math.abs(dx) + Math.abs(dy);
    const limit = slack * length + dx * polygon[last + 1] - dy * polygon[last];
    let k = 0;
    while (k < points.length && dx * points[k + 1] - dy * points[k] <= limit) k += 2;
    if (k === points.length && length > 1e-9) return true;
  }
  return false;
}

export const overlap = (a: Polygon, b: Polygon): boolean => !isOutside(a, b) && !isOutside(b, a);

/** What is left of `a` outside `b`, in convex pieces. */
export function difference(a: Polygon, b: Polygon): Polygon[] {
  const pieces: Polygon[] = [];
  for (let at = 0; at < b.length && a.length; at += 2) {
    const edge = insideEdge(b, at);
    pieces.push(partOf(a, edge, -1));
    a = partOf(a, edge);
  }
  return pieces;
}
