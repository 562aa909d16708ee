import { LINES, type Geometry } from '../../geometry/geometry.js';
import { triangleIndices } from '../../geometry/primitives.js';
import type { Primitive } from '../../scene/primitives.js';
import { wireSpacing } from '../../sketch/wire-spacing.js';

/** By geometry, or by primitive where each has its own pose. */
const known = new WeakMap<Geometry | Primitive, Geometry & { triangles: ArrayLike<number> }>();

/** Each edge of the triangles once, as two vertex indices. */
function edgeIndices(triangles: ArrayLike<number>, vertices: number): Uint32Array {
  const keys = new Float64Array(triangles).map((a, k) => {
    const b = triangles[k % 3 === 2 ? k - 2 : k + 1];
    return Math.min(a, b) * vertices + Math.max(a, b);
  });
  const edges = keys.sort().filter((key, k) => key !== keys[k - 1]);
  return new Uint32Array(edges.length * 2).map((_, k) =>
    k % 2 ? edges[k >> 1] % vertices : edges[k >> 1] / vertices,
  );
}

/** A primitive's edges as lines, where its vertices are now. Their normals say how far apart they lie. */
export function edgesOf(primitive: Primitive): Geometry {
  const { geometry, posed } = primitive;
  const { positions, bounds, version } = geometry;
  const key = posed ? primitive : geometry;
  let edges = known.get(key);
  if (edges && !posed && edges.version === version) return edges;
  if (!edges) {
    const triangles = triangleIndices(geometry);
    const indices = edgeIndices(triangles, positions.length / 3);
    known.set(key, (edges = { mode: LINES, positions, bounds, indices, triangles }));
  }
  edges.bounds = bounds;
  edges.version = posed ? (edges.version ?? 0) + 1 : version;
  edges.positions = posed?.() ?? positions;
  edges.normals = wireSpacing(edges.positions, edges.triangles, edges.normals);
  return edges;
}
