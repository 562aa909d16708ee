import { elementCount, POINTS, TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { segmentIndices, triangleIndices } from '../geometry/primitives.js';

/** Any geometry as triangles: a segment is one with two equal corners, and a point one with three. */
export function cornerIndices(geometry: Geometry): Uint16Array | Uint32Array {
  const { mode, indices } = geometry;
  if (mode >= TRIANGLES) return triangleIndices(geometry);
  const ends = segmentIndices(geometry);
  const corners = new Uint32Array(3 * (mode === POINTS ? elementCount(geometry) : ends.length / 2));
  for (let k = 0; k < corners.length; k++) {
    const stroke = Math.floor(k / 3);
    corners[k] = mode === POINTS ? (indices?.[stroke] ?? stroke) : ends[stroke * 2 + Math.sign(k % 3)];
  }
  return corners;
}
