import { LINES, type Geometry } from '../../geometry/geometry.js';
import { triangleIndices } from '../../geometry/primitives.js';
import type { Primitive } from '../../scene/primitives.js';

/** By geometry, or by primitive where each has its own pose. */
const known = new WeakMap<Geometry | Primitive, Geometry>();

/** Each edge of the triangles once, as two vertex indices. */
function edgeIndices(geometry: Geometry): Uint32Array {
  const triangles = triangleIndices(geometry);
  const vertices = geometry.positions.length / 3;
  const keys = new Float64Array(triangles).map((a, k) => {
    const b = triangles[k % 3 === 2 ? k - 2 : k + 1];
    return Math.min(a, b) * vertices + Math.max(a, b);
  });
  const edges = keys.sort().filter((key, k) => key !== keys[k - 1]);
  return new Uint32Array(edges.length * 2).map((_, k) =>
    k % 2 ? edges[k >> 1] % vertices : edges[k >> 1] / vertices,
  );
}

/** A primitive's edges as lines, where its vertices are now. */
export function edgesOf(primitive: Primitive): Geometry {
  const { geometry, posed } = primitive;
  const { positions, bounds, version } = geometry;
  const key = posed ? primitive : geometry;
  const edges: Geometry = known.get(key) ?? {
    mode: LINES,
    positions,
    bounds,
    indices: edgeIndices(geometry),
  };
  known.set(key, edges);
  edges.bounds = bounds;
  edges.version = posed ? (edges.version ?? 0) + 1 : version;
  edges.positions = posed?.() ?? positions;
  return edges;
}
