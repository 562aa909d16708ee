import { dot } from 'gl-matrix/esm/vec3.js';
import { keptPolygons, removes } from '../../clipping/kept.js';
import { elementCount } from '../../geometry/geometry.js';
import { triangleIndices } from '../../geometry/primitives.js';
import { heightOver, splitPolygon } from '../../math/plane-cuts.js';
import { clamp } from '../../math/vectors.js';
import { faceNormal } from '../../scene/drawn-vertices.js';
import { copiesOf, type Copy } from './copies.js';
import type { Item } from './items.js';
import { heightIn } from './lens.js';
import { areaOf, extentOf, valueAt, type Affine, type Extent, type Polygon } from './polygons.js';
import { colorOf, type Spot } from './shading.js';

/** In square CSS pixels. */
export const SPECK = 1e-4;
/** Depths that differ by less than this share of a pixel's width are the same. */
const SAME_DEPTH = 0.01;

/** A triangle or a point of a copy. */
export interface Source {
  copy: Copy;
  vertices: number[];
  /** Whether its front is seen. */
  isFront: boolean;
  /** Its place in the order of drawing, which settles ties. */
  index: number;
  depth: Affine;
  /** The difference in depth that counts for nothing. */
  slack: number;
  /** Of a triangle: the weight of each vertex at a place, before they are scaled to add up to 1. */
  weights?: Affine[];
  /** Its unit normal toward the viewer, once that is needed. */
  normal?: number[];
}

/** A convex part of the picture. */
export interface Face {
  source: Source;
  points: Polygon;
  extent: Extent;
}

export const faceOf = (source: Source, points: Polygon): Face => ({
  source,
  points,
  extent: extentOf(points),
});

export const isOpaque = ({ source }: Face): boolean => source.copy.alpha === 1;

/** For each vertex, a bit for each limit of the view that it is outside, and one for being inside any cutting plane. */
function flagsOf({ item, seen, world, regions }: Copy): number[] {
  const planes = regions.flat();
  const { limits } = item.lens;
  return seen.map((point, vertex) => {
    let flags = 0;
    for (let k = 0; k < limits.length; k++) if (!(heightIn(limits[k], point) >= 0)) flags |= 2 << k;
    for (const plane of planes) if (heightOver(plane, world[vertex]) > 0) flags |= 1;
    return flags;
  });
}

/** What cuts and the view volume leave of a triangle, through the lens. */
function clipped({ item: { lens }, world, regions }: Copy, vertices: number[]): number[][][] {
  const corners = vertices.map((vertex) => world[vertex]);
  return keptPolygons(corners, regions).map((piece) =>
    lens.limits.reduce(
      (rest, limit) => splitPolygon(rest, (point) => heightIn(limit, point))[1],
      piece.map(([x, y, z]) => lens.project(x, y, z)),
    ),
  );
}

/** The line through two projected points, which may be behind the eye. */
const lineThrough = (a: number[], b: number[]): Affine => [
  a[1] * b[3] - a[3] * b[1],
  a[3] * b[0] - a[0] * b[3],
  a[0] * b[1] - a[1] * b[0],
];

/** `volume` is the determinant of its projected corners, and `inside` any projected point of it that is in view. */
function triangleSource(
  copy: Copy,
  vertices: number[],
  volume: number,
  inside: number[],
  index: number,
): Source {
  const { item, seen } = copy;
  const [a, b, c] = [seen[vertices[0]], seen[vertices[1]], seen[vertices[2]]];
  const weights = [lineThrough(b, c), lineThrough(c, a), lineThrough(a, b)];
  const [x, y, z] = [inside[0] / inside[3], inside[1] / inside[3], inside[2] / inside[3]];
  // Depths are measured from one of its own, since they may differ only in their last digits.
  const rises = [a[2] - z * a[3], b[2] - z * b[3], c[2] - z * c[3]];
  const across = (weights[0][0] * rises[0] + weights[1][0] * rises[1] + weights[2][0] * rises[2]) / volume;
  const down = (weights[0][1] * rises[0] + weights[1][1] * rises[1] + weights[2][1] * rises[2]) / volume;
  return {
    copy,
    vertices,
    isFront: volume > 0 === copy.isClockwise,
    index,
    depth: [across, down, z - across * x - down * y],
    slack: Math.abs(item.lens.lifted(z, SAME_DEPTH) - z),
    weights,
    normal: undefined,
  };
}

function visitTriangles(
  copy: Copy,
  corners: ArrayLike<number>,
  next: () => number,
  visit: (face: Face) => void,
): void {
  const { seen, item } = copy;
  const { side } = item.batch.material;
  const flags = flagsOf(copy);
  for (let at = 0; at < corners.length; at += 3) {
    const [i, j, k] = [corners[at], corners[at + 1], corners[at + 2]];
    if ((flags[i] & flags[j] & flags[k]) > 1) continue;
    const [a, b, c] = [seen[i], seen[j], seen[k]];
    const volume =
      a[0] * (b[1] * c[3] - b[3] * c[1]) +
      a[1] * (b[3] * c[0] - b[0] * c[3]) +
      a[3] * (b[0] * c[1] - b[1] * c[0]);
    if (!volume || side === (volume > 0 === copy.isClockwise ? 'back' : 'front')) continue;
    let source: Source | undefined;
    for (const piece of flags[i] | flags[j] | flags[k] ? clipped(copy, [i, j, k]) : [[a, b, c]]) {
      const points: Polygon = [];
      for (const point of volume > 0 ? piece : piece.reverse())
        points.push(point[0] / point[3], point[1] / point[3]);
      if (!(areaOf(points) > SPECK / 100)) continue;
      source ??= triangleSource(copy, [i, j, k], volume, piece[0], next());
      visit(faceOf(source, points));
    }
  }
}

/** A point is a square that faces the viewer. */
function visitPoints(copy: Copy, next: () => number, visit: (face: Face) => void): void {
  const { item, seen, world, instance, regions } = copy;
  const { geometry, instances } = item.batch;
  const half = Math.max(instances.sizeOf(instance), 1) / 2;
  const flags = flagsOf(copy);
  for (let element = 0; element < elementCount(geometry); element++) {
    const vertex = geometry.indices?.[element] ?? element;
    if (flags[vertex] > 1 || removes(regions, world[vertex])) continue;
    const [x, y, z] = seen[vertex].map((part) => part / seen[vertex][3]);
    const source: Source = {
      copy,
      vertices: [vertex],
      isFront: true,
      index: next(),
      depth: [0, 0, z],
      slack: 0,
    };
    visit(faceOf(source, [x - half, y - half, x + half, y - half, x + half, y + half, x - half, y + half]));
  }
}

/** Goes through what is in view of the triangles and points of some items. */
export function visitFaces(items: Item[], visit: (face: Face) => void): void {
  let count = 0;
  const next = (): number => count++;
  for (const item of items) {
    const corners = triangleIndices(item.batch.geometry);
    for (const copy of copiesOf(item))
      if (item.topology === 'points') visitPoints(copy, next, visit);
      else visitTriangles(copy, corners, next, visit);
  }
}

export function normalOf(source: Source): number[] {
  if (source.normal) return source.normal;
  const { world, item } = source.copy;
  const corners = source.vertices.map((vertex) => world[vertex]);
  const { viewpoint } = item.lens;
  const normal = faceNormal(corners);
  const facing = dot(normal, viewpoint) - dot(normal, corners[0]) * viewpoint[3];
  return (source.normal = facing < 0 ? normal.map((part) => -part) : normal);
}

/** A source's r g b, from 0 to 255, and alpha at a place in the picture. */
export function colorAt(source: Source, x: number, y: number): number[] {
  const { copy, vertices, weights, isFront } = source;
  const spot: Spot = { vertices, weights: [1], isFront, face: undefined };
  if (weights) {
    const [a, b, c] = [valueAt(weights[0], x, y), valueAt(weights[1], x, y), valueAt(weights[2], x, y)];
    const total = a + b + c;
    spot.weights = [clamp(a / total), clamp(b / total), clamp(c / total)];
    spot.face = normalOf(source);
  }
  return colorOf(copy, spot);
}
