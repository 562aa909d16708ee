import { elementCount, POINTS, topologyOf, TRIANGLES, type Geometry } from './geometry.js';
import { segmentIndices, triangleIndices } from './primitives.js';

/** The place of the corner that follows another in its triangle. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** How many vertices each of a geometry's points, segments or triangles has. */
export const cornerCount = (geometry: Geometry): number =>
  ({ points: 1, lines: 2, triangles: 3 })[topologyOf(geometry)];

/** That many vertex indices for each of them, whatever the mode. It may be the geometry's own list, so leave it unchanged. */
export function primitiveIndices(geometry: Geometry): Uint16Array | Uint32Array {
  const { mode, indices } = geometry;
  if (mode === POINTS) return indices ?? new Uint32Array(elementCount(geometry)).map((_, vertex) => vertex);
  return mode >= TRIANGLES ? triangleIndices(geometry) : segmentIndices(geometry);
}

/** Any geometry as triangles: a segment is one with two equal corners, and a point one with three. */
export function cornerIndices(geometry: Geometry): Uint16Array | Uint32Array {
  const [indices, size] = [primitiveIndices(geometry), cornerCount(geometry)];
  if (size === 3) return indices;
  const corners = new Uint32Array((indices.length / size) * 3);
  for (let at = 0; at < corners.length; at++)
    corners[at] = indices[Math.floor(at / 3) * size + Math.min(at % 3, size - 1)];
  return corners;
}
