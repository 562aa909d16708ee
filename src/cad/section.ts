import { cross, dot, normalize } from 'gl-matrix/esm/vec3.js';
import { nextCorner } from '../geometry/corners.js';
import { heightOver, splitPolygon } from '../math/plane-cuts.js';
import type { Plane } from '../math/planes.js';
import { addScaled } from '../math/vectors.js';
import type { Region } from '../scene/clip.js';
import type { Body } from './bodies.js';
import { segmentBetween, sidesOf, trianglesWithin, type Segment } from './fill.js';
import { OPEN } from './shells.js';
import type { Connectivity } from './connectivity.js';

/** Where one triangle passes through a plane. It runs the same way round as its neighbours. */
interface Crossing {
  from: number[];
  to: number[];
  owner: number;
}

/** Where a plane passes through a body, in the body's space. */
export interface Section {
  plane: Plane;
  /** The regions that remove parts of it. */
  trims: Region[];
  crossings: Crossing[];
  /** For each part with a solid there, x y z of the triangles that close it. They face the removed side. */
  caps: Map<number, number[]>;
  /** x y z of the two ends of each line along which a cap meets another plane. */
  seams: number[];
}

/** Two directions that no drawing favours, so that no outline is level for `sidesOf`. */
const ASKEW = [
  [0.7391, 0.2179, 0.6374],
  [-0.3137, 0.9083, 0.2767],
];
/** As a share of a body's radius. */
const NEAR = 1e-8;

// The counts of `sidesOf`: how many shells hold a point, how many of one part, and how many regions remove it.
const TRIM = [0, 0, 1];
const isSolid = ([shells, own, trims]: number[]): boolean => !!shells && !!own && !trims;

let heights = new Float64Array();

function crossingsOf({ points, corners, windings, owners }: Connectivity, [a, b, c, d]: Plane): Crossing[] {
  if (heights.length < points.length / 3) heights = new Float64Array(points.length / 3);
  for (let point = 0, at = 0; at < points.length; point++, at += 3)
    heights[point] = a * points[at] + b * points[at + 1] + c * points[at + 2] + d;
  // Both triangles on an edge get the very same numbers.
  const between = (below: number, above: number): number[] => {
    const share = heights[below] / (heights[below] - heights[above]);
    return [0, 1, 2].map((k) => points[below * 3 + k] * (1 - share) + points[above * 3 + k] * share);
  };
  const crossings: Crossing[] = [];
  for (let triangle = 0, at = 0; at < corners.length; triangle++, at += 3) {
    const isAbove = heights[corners[at]] > 0;
    if (heights[corners[at + 1]] > 0 === isAbove && heights[corners[at + 2]] > 0 === isAbove) continue;
    const ends: number[][] = [];
    for (let side = at; side < at + 3; side++) {
      const [start, end] = [corners[side], corners[nextCorner(side)]];
      const rises = heights[end] > 0;
      if (heights[start] > 0 !== rises)
        ends[+(rises === windings[triangle] > 0)] = rises ? between(start, end) : between(end, start);
    }
    crossings.push({ from: ends[0], to: ends[1], owner: owners[triangle] });
  }
  return crossings;
}

/** Finds the caps and seams of a section. */
function close({ plane, trims, crossings, caps, seams }: Section, radius: number): void {
  const closed = crossings.filter(({ owner }) => owner !== OPEN);
  if (!closed.length) return;
  const origin = closed[0].from;
  const askew = ASKEW[+(Math.abs(dot(ASKEW[0], plane)) > 0.7)];
  const across = normalize([], cross([], askew, plane)) as number[];
  const up = cross([], plane, across) as number[];
  const flat = (point: number[]): number[] => {
    const way = addScaled(point, origin, -1);
    return [dot(way, across), dot(way, up)];
  };
  const inSpace = ([x, y]: number[]): number[] => origin.map((part, k) => part + across[k] * x + up[k] * y);

  const around = [0, 1, 2].map((k) =>
    [Math.cos(k * 2.1 + 0.3), Math.sin(k * 2.1 + 0.3)].map((part) => part * 8 * radius),
  );
  const trimming = trims.flatMap((region) => {
    const polygon = region.reduce(
      (rest, other) => splitPolygon(rest, (corner) => heightOver(other, inSpace(corner)))[1],
      around,
    );
    return polygon.map((corner, k) => segmentBetween(polygon.at(k - 1)!, corner, TRIM));
  });
  const ends = closed.map(({ from, to }) => [flat(from), flat(to)]);
  for (const part of new Set(closed.map(({ owner }) => owner))) {
    const outlines = closed.map(({ owner }, k) =>
      segmentBetween(ends[k][0], ends[k][1], [1, +(owner === part), 0]),
    );
    const sides = sidesOf([...within(outlines), ...trimming], isSolid, radius * NEAR);
    const positions: number[] = [];
    for (const corner of trianglesWithin(sides)) positions.push(...inSpace(corner));
    if (positions.length) caps.set(part, positions);
    for (const { segment, from, to } of sides)
      if (segment.steps[2]) seams.push(...inSpace(from), ...inSpace(to));
  }
}

/** Leaves out the segments that lie above or below all of the part in hand. */
function within(outlines: Segment[]): Segment[] {
  const own = outlines.filter(({ steps }) => steps[1]);
  const low = own.reduce((least, { y0 }) => Math.min(least, y0), Infinity);
  const high = own.reduce((most, { y1 }) => Math.max(most, y1), -Infinity);
  return outlines.filter(({ y0, y1 }) => y1 > low && y0 < high);
}

export function sectionOf(
  { connectivity, bounds }: Body,
  plane: Plane,
  trims: Region[],
  isCapped: boolean,
): Section {
  const section = { plane, trims, crossings: crossingsOf(connectivity, plane), caps: new Map(), seams: [] };
  if (isCapped) close(section, bounds.radius);
  return section;
}
