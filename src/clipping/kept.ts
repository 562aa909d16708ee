import { dot } from 'gl-matrix/esm/vec3.js';
import { FAR } from '../math/far.js';
import { inverse } from '../math/inverse.js';
import { transformPoint } from '../math/matrices.js';
import { heightOver, splitPolygon } from '../math/plane-cuts.js';
import type { Plane } from '../math/planes.js';
import type { Clip, Region } from '../scene/clip.js';

// What a clip leaves of points, lines and polygons. `chunk.ts` does the same for pixels.

/** A point this near to a plane, as a share of the numbers that place it, lies in the plane and is kept. */
const ROUNDING = 1e-6;

const depthIn = (plane: Plane, point: ArrayLike<number>): number =>
  heightOver(plane, point) -
  ROUNDING * Math.min(Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]), FAR);

/** The regions that remove a point for where it lies itself, and not for where its anchor does. */
export const regionsOf = (clip?: Clip): Region[] => [
  ...(clip?.cube && !clip.cube.anchor ? clip.cube.regions : []),
  ...(clip?.cuts?.regions ?? []),
];

export const removes = (regions: Region[], point: number[]): boolean =>
  regions.some((region) => region.every((plane) => depthIn(plane, point) > 0));

/** Whether a point in world space, of an instance with this matrix, is drawn. */
export function keeps(clip: Clip | undefined, point: number[], model: ArrayLike<number>): boolean {
  const { anchor, regions = [] } = clip?.cube ?? {};
  const toObject = anchor && inverse(model);
  const inObject = toObject && transformPoint(toObject, point).map((part, k) => part * anchor[k]);
  return (
    !removes(regions, inObject ? transformPoint(model, inObject) : point) &&
    !removes(clip?.cuts?.regions ?? [], point)
  );
}

/** What is left of origin + s · direction for s from 0 to `far`, as rising pairs of s. */
export function keptSpans(regions: Region[], origin: number[], direction: number[], far: number): number[][] {
  let spans = [[0, far]];
  for (const region of regions) {
    let [enters, leaves] = [-Infinity, Infinity];
    for (const plane of region) {
      const [depth, slope] = [depthIn(plane, origin), dot(plane, direction)];
      if (slope > 0) enters = Math.max(enters, -depth / slope);
      else if (slope < 0) leaves = Math.min(leaves, -depth / slope);
      else if (depth <= 0) enters = Infinity;
    }
    if (enters < leaves)
      spans = spans
        .flatMap(([from, to]) => [
          [from, Math.min(to, enters)],
          [Math.max(from, leaves), to],
        ])
        .filter(([from, to]) => from < to);
  }
  return spans;
}

/** The convex pieces that are left of a convex polygon. A vertex is x y z, and any more numbers to interpolate. */
export function keptPolygons(polygon: number[][], regions: Region[]): number[][][] {
  const without = (whole: number[][], region: Region): number[][][] => {
    const pieces: number[][][] = [];
    let rest = whole;
    for (const plane of region) {
      const [outside, inside] = splitPolygon(rest, (vertex) => depthIn(plane, vertex));
      if (!inside.length) return [whole];
      if (outside.length) pieces.push(outside);
      rest = inside;
    }
    return pieces;
  };
  return regions.reduce((pieces, region) => pieces.flatMap((piece) => without(piece, region)), [polygon]);
}
