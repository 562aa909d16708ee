import { cross, dot, length, subtract } from 'gl-matrix/esm/vec3.js';
import { cornerCount, primitiveIndices } from '../geometry/corners.js';
import { type Geometry } from '../geometry/geometry.js';
import { boxReach, emptyBox, growBox, type Box } from '../math/bounds.js';
import { product, transformPoint, type Matrices, type Matrix } from '../math/matrices.js';
import { heightOver, planeBefore, splitPolygon } from '../math/plane-cuts.js';
import type { Plane } from '../math/planes.js';
import { memo } from '../scene/memo.js';

/** Primitives that follow each other lie close together, so one box serves this many. */
const RUN = 64;
/** What touches the eye cannot be kept. This share of the limit is as near as the plane comes. */
const LEAST_SHARE = 1e-4;
/** The plane stays this much short of what it must not cut. */
const SAFETY = 0.9;

interface Runs {
  /** Vertex indices, and how many of them make a primitive. */
  corners: ArrayLike<number>;
  size: number;
  boxes: Box[];
}

const knownRuns = memo<Runs>();

function runsOf(geometry: Geometry): Runs {
  const { positions } = geometry;
  const [corners, size] = [primitiveIndices(geometry), cornerCount(geometry)];
  const boxes: Box[] = [];
  const point = new Float64Array(3);
  for (let at = 0; at < corners.length; at++) {
    if (at % (RUN * size) === 0) boxes.push(emptyBox());
    for (let k = 0; k < 3; k++) point[k] = positions[corners[at] * 3 + k];
    growBox(boxes[boxes.length - 1], point, 0);
  }
  return { corners, size, boxes };
}

/** What is left of a convex polygon, a segment or a point inside a plane, or in it. */
const clipped = (points: number[][], plane: Plane): number[][] =>
  splitPolygon(points, (point) => -heightOver(plane, point))[0];

/** A triangle in a plane through the eye covers no pixel. */
function isEdgeOn([a, b, c]: number[][], tolerance: number): boolean {
  const normal = cross([], subtract([], b, a), subtract([], c, a));
  return Math.abs(dot(normal, a)) <= tolerance * length(normal);
}

/** The least depth, up to `limit`, at which a geometry is in view. */
export function nearestDepth(
  geometry: Geometry,
  model: Matrices,
  view: Matrix,
  [across, up]: number[],
  limit: number,
): number {
  const { corners, size, boxes } = knownRuns(geometry, [geometry.version], () => runsOf(geometry));
  const toView = product(view, model);
  const sides = [-1, 1].flatMap((sign) => [
    [sign, 0, -across, 0],
    [0, sign, -up, 0],
  ]);
  // The tip of the view volume, in the geometry's own space.
  const tip = [...sides, [0, 0, 1, limit / SAFETY]].map((plane) => planeBefore(plane, toView));
  const least = limit * LEAST_SHARE;
  let nearest = limit;
  boxes.forEach((box, run) => {
    if (tip.some((plane) => boxReach(box, plane) < 0)) return;
    const end = Math.min(corners.length, (run + 1) * RUN * size);
    for (let at = run * RUN * size; at < end; at += size) {
      const points = Array.from({ length: size }, (_, k) =>
        transformPoint(toView, geometry.positions.subarray(corners[at + k] * 3)),
      );
      if (size === 3 && isEdgeOn(points, least)) continue;
      for (const [, , z] of sides.reduce(clipped, points)) if (-z * SAFETY < nearest) nearest = -z * SAFETY;
    }
  });
  return Math.max(nearest, least);
}
