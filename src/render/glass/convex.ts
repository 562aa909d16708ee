import { cross } from 'gl-matrix/esm/vec3.js';
import { elementCount, primitiveCount, TRIANGLES, type Geometry } from '../../geometry/geometry.js';

/** Each vertex is tried against each face. Past so many pairs, the search would hold up the page. */
const MAX_PAIRS = 2e7;
/** Rounding lets a vertex lie this share of the radius before a face. */
const SLACK = 1e-4;

const known = new WeakMap<Geometry, boolean>();

function hasAllBehindEachFace(geometry: Geometry): boolean {
  const { positions: p, indices, bounds } = geometry;
  for (let at = 0; at + 2 < elementCount(geometry); at += 3) {
    const [a, b, c] = [at, at + 1, at + 2].map((corner) => 3 * (indices?.[corner] ?? corner));
    const [u, v] = [b, c].map((end) => [0, 1, 2].map((k) => p[end + k] - p[a + k]));
    const [x, y, z] = cross([], u, v);
    const most = x * p[a] + y * p[a + 1] + z * p[a + 2] + Math.hypot(x, y, z) * bounds.radius * SLACK;
    for (let k = 0; k < p.length; k += 3) if (x * p[k] + y * p[k + 1] + z * p[k + 2] > most) return false;
  }
  return true;
}

/**
 * Whether its triangles are found to lie on a convex solid, counter-clockwise from outside: a lens, a gem, a bent pane.
 * Vertices that have been rewritten are not searched.
 */
export function liesOnItsHull(geometry: Geometry): boolean {
  const { mode, version, positions } = geometry;
  if (mode !== TRIANGLES || version || (primitiveCount(geometry) * positions.length) / 3 > MAX_PAIRS)
    return false;
  if (!known.has(geometry)) known.set(geometry, hasAllBehindEachFace(geometry));
  return known.get(geometry)!;
}
