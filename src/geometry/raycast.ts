import { buildBvh, type Bvh } from './bvh.js';
import { deferred } from './deferred.js';
import type { Geometry, Side } from './geometry.js';
import { trianglesNear, type Vector } from './line-filter.js';
import { triangleIndices } from './primitives.js';

/** Where a ray meets a geometry, in the geometry's own space. */
export interface TriangleHit {
  /** In lengths of the ray's direction, so it is the same in every space that the ray is taken to. */
  distance: number;
  triangle: number;
  /** The triangle's three vertex indices, and the weight of each at the hit. */
  vertices: number[];
  barycentric: number[];
  /** Whether the ray met the counter-clockwise side. */
  front: boolean;
  point: number[];
  /** Unit length: interpolated, or the triangle's own where the geometry has no normals. */
  normal: number[];
  uv?: number[];
}

type Crossing = Pick<TriangleHit, 'distance' | 'triangle' | 'barycentric' | 'front' | 'normal'>;
/** What is kept of one version of a geometry. */
interface Index {
  triangles: ArrayLike<number>;
  version?: number;
  tree: () => Bvh | undefined;
}

/** Triangles and boxes grow by this fraction, so that rounding lets no ray slip between neighbours. */
const SLACK = 1e-9;
/** A tree costs about this many plain searches. */
const PATIENCE = 32;

const indexes = new WeakMap<Geometry, Index>();

function indexOf(geometry: Geometry): Index {
  const { version, positions } = geometry;
  if (!indexes.has(geometry) || indexes.get(geometry)!.version !== version) {
    const triangles = triangleIndices(geometry);
    indexes.set(geometry, {
      triangles,
      version,
      tree: deferred(PATIENCE, () => buildBvh(positions, triangles)),
    });
  }
  return indexes.get(geometry)!;
}

/** The nearest triangle on origin + distance · direction, for a distance from 0 to `far`. Points and lines are never hit. */
export function raycast(
  geometry: Geometry,
  origin: Vector,
  direction: Vector,
  side: Side = 'both',
  far = Infinity,
): TriangleHit | undefined {
  const { min, max } = geometry.bounds;
  // Most meshes of a scene are missed altogether.
  if (!geometry.version && !(enterBox([...min, ...max], 0, origin, direction) <= far)) return;
  const index = indexOf(geometry);
  const { triangles } = index;
  const tree = index.tree();
  let nearest: Crossing | undefined;
  const test = (triangle: number): void => {
    const crossing = crossTriangle(geometry.positions, triangles, triangle, origin, direction);
    if (crossing && crossing.distance <= far && side !== (crossing.front ? 'back' : 'front')) {
      nearest = crossing;
      far = crossing.distance;
    }
  };
  if (tree) walkTree(tree, origin, direction, () => far, test);
  else trianglesNear(geometry.positions, triangles, origin, direction).forEach(test);
  return nearest && describe(geometry, triangles, nearest);
}

function walkTree(
  { boxes, links, order }: Bvh,
  origin: Vector,
  direction: Vector,
  far: () => number,
  test: (triangle: number) => void,
): void {
  const waiting = links.length ? [0] : [];
  while (waiting.length) {
    const node = waiting.pop()!;
    if (!(enterBox(boxes, node * 6, origin, direction) <= far())) continue;
    const [link, length] = [links[node * 2], links[node * 2 + 1]];
    for (let i = link; i < link + length; i++) test(order[i]);
    if (length) continue;
    // The nearer child goes first: a hit in it often rules out the other.
    const ahead =
      enterBox(boxes, link * 6, origin, direction) < enterBox(boxes, node * 6 + 6, origin, direction);
    waiting.push(ahead ? node + 1 : link, ahead ? link : node + 1);
  }
}

/** The distance at which the ray enters a box, or NaN. */
function enterBox(boxes: Vector, at: number, origin: Vector, direction: Vector): number {
  let enter = 0;
  let leave = Number.MAX_VALUE;
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[at + axis] - origin[axis];
    const high = boxes[at + axis + 3] - origin[axis];
    const step = direction[axis];
    if (step) {
      enter = Math.max(enter, (step > 0 ? low : high) / step);
      leave = Math.min(leave, (step > 0 ? high : low) / step);
    } else if (low > 0 || high < 0) return NaN;
  }
  return enter <= leave * (1 + SLACK) ? enter : NaN;
}

/** Solves origin + distance · direction = a + u (b − a) + v (c − a) by Cramer's rule. */
function crossTriangle(
  positions: Float32Array,
  triangles: Vector,
  triangle: number,
  origin: Vector,
  direction: Vector,
): Crossing | undefined {
  const a = triangles[triangle * 3] * 3;
  const b = triangles[triangle * 3 + 1] * 3;
  const c = triangles[triangle * 3 + 2] * 3;
  const ab = offset(positions, b, positions, a);
  const ac = offset(positions, c, positions, a);
  const toOrigin = offset(origin, 0, positions, a);
  const normal = cross(ab, ac);
  const moment = cross(toOrigin, direction);
  const facing = -dot(direction, normal);
  const u = dot(ac, moment) / facing;
  const v = -dot(ab, moment) / facing;
  const distance = dot(toOrigin, normal) / facing;
  if (u >= -SLACK && v >= -SLACK && u + v <= 1 + SLACK && distance >= 0) {
    return { distance, triangle, barycentric: [1 - u - v, u, v], front: facing > 0, normal };
  }
}

function describe({ positions, normals, uvs }: Geometry, triangles: Vector, crossing: Crossing): TriangleHit {
  const vertices = [0, 1, 2].map((corner) => triangles[crossing.triangle * 3 + corner]);
  const interpolate = (values: Float32Array, size: number) =>
    Array.from({ length: size }, (_, part) =>
      dot(
        crossing.barycentric,
        vertices.map((vertex) => values[vertex * size + part]),
      ),
    );
  const smooth = normals && interpolate(normals, 3);
  const normal = smooth?.some(Boolean) ? smooth : crossing.normal;
  return {
    ...crossing,
    vertices,
    point: interpolate(positions, 3),
    normal: normal.map((part) => part / Math.hypot(...normal)),
    uv: uvs && interpolate(uvs, 2),
  };
}

const offset = (to: Vector, i: number, from: Vector, j: number) => [
  to[i] - from[j],
  to[i + 1] - from[j + 1],
  to[i + 2] - from[j + 2],
];
const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
