import { nextCorner } from '../geometry/corners.js';

// A side is one of a triangle's three. Side s runs from corner s to corner `nextCorner(s)`.

export const triangleOf = (corner: number): number => (corner / 3) | 0;

/** In place of a side's twin. */
export const NO_TWIN = -1;

export interface Adjacency {
  /** For each side, the other one on its edge, where there are just two. */
  twins: Int32Array;
  /** The sides that are alone on their edges. */
  borders: number[];
  /** The sides of each edge that has more than two. */
  junctions: number[][];
}

/** The sides in the order of their lesser points, and where those of each point end. */
function sortSides(corners: Int32Array, points: number): [sides: Uint32Array, ends: Uint32Array] {
  const ends = new Uint32Array(points + 1);
  const lesser = (side: number): number => Math.min(corners[side], corners[nextCorner(side)]);
  for (let side = 0; side < corners.length; side++) ends[lesser(side) + 1]++;
  for (let point = 0; point < points; point++) ends[point + 1] += ends[point];
  const sides = new Uint32Array(corners.length);
  for (let side = 0; side < corners.length; side++) sides[ends[lesser(side)]++] = side;
  return [sides, ends];
}

/** Finds which triangles meet, in linear time. Solids of different `parts` that touch stay apart. */
export function adjacencyOf(corners: Int32Array, points: number, parts: Uint32Array): Adjacency {
  const found: Adjacency = {
    twins: new Int32Array(corners.length).fill(NO_TWIN),
    borders: [],
    junctions: [],
  };
  const pair = (a: number, b: number): void => {
    found.twins[a] = b;
    found.twins[b] = a;
  };
  const join = (sides: number[]): void => {
    if (sides.length === 1) found.borders.push(sides[0]);
    else if (sides.length === 2) pair(sides[0], sides[1]);
    else if (sides.length) found.junctions.push(sides);
  };
  const joinByPart = (sides: number[]): void => {
    const rest: number[] = [];
    for (let from = 0, to = 0; from < sides.length; from = to) {
      while (to < sides.length && parts[triangleOf(sides[to])] === parts[triangleOf(sides[from])]) to++;
      if ((to - from) % 2) for (let k = from; k < to; k++) rest.push(sides[k]);
      else join(sides.slice(from, to));
    }
    join(rest);
  };

  const [sides, ends] = sortSides(corners, points);
  const greater = (side: number): number => Math.max(corners[side], corners[nextCorner(side)]);
  /** For the point in hand, lists of its sides by their other point. */
  const latest = new Int32Array(points).fill(-1);
  const earlier = new Int32Array(corners.length);
  for (let point = 0, start = 0; point < points; start = ends[point++]) {
    for (let k = start; k < ends[point]; k++) {
      earlier[sides[k]] = latest[greater(sides[k])];
      latest[greater(sides[k])] = sides[k];
    }
    for (let k = start; k < ends[point]; k++) {
      const last = latest[greater(sides[k])];
      if (last < 0) continue;
      latest[greater(last)] = -1;
      if (earlier[last] >= 0 && earlier[earlier[last]] < 0) pair(last, earlier[last]);
      else {
        const all: number[] = [];
        for (let side = last; side >= 0; side = earlier[side]) all.push(side);
        joinByPart(all);
      }
    }
  }
  return found;
}
