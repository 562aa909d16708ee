import earcut from 'earcut';
import { MAX_TRIANGLES } from '../../geometry/geometry.js';
import { fault } from '../../problems/fault.js';

/** Cutting up a concave polygon takes quadratic time at worst, so its size has a limit. */
const MAX_CONCAVE_CORNERS = 10_000;

/**
 * Cuts each polygon of n corners into n − 2 triangles with the same winding. `corners` holds the vertex
 * indices of one polygon after another, and `sizes` how many each has: three or more.
 */
export function triangulate(positions: Float32Array, corners: Uint32Array, sizes: Uint32Array): Uint32Array {
  const count = corners.length - 2 * sizes.length;
  if (count > MAX_TRIANGLES) throw fault('format-too-many-triangles', count);
  if (count === sizes.length)
    return corners.byteLength < corners.buffer.byteLength ? corners.slice() : corners;
  const indices = new Uint32Array(count * 3);
  const outline: number[] = [];
  for (let polygon = 0, start = 0, used = 0; polygon < sizes.length; start += sizes[polygon++]) {
    const size = sizes[polygon];
    if (size > 3) flatten(positions, corners, start, size, outline);
    const reflex = size > 3 ? reflexCorner(outline, size) : -1;
    if (reflex < 0 || size === 4) {
      // A quad has at most one reflex corner, and all the others can be seen from it.
      const hub = Math.max(reflex, 0);
      for (let i = 1; i < size - 1; i++) {
        indices[used++] = corners[start + hub];
        indices[used++] = corners[start + ((hub + i) % size)];
        indices[used++] = corners[start + ((hub + i + 1) % size)];
      }
    } else {
      if (size > MAX_CONCAVE_CORNERS) throw fault('format-polygon-too-large', size, MAX_CONCAVE_CORNERS);
      const cut = earcut(outline.slice(0, size * 2));
      // earcut leaves out triangles that have no area. Empty ones stand in, to keep the file's count.
      for (let i = 0; i < (size - 2) * 3; i++) indices[used++] = corners[start + (cut[i] ?? 0)];
    }
  }
  return indices;
}

/** Writes the polygon's x y pairs as seen along the axis nearest its normal, running counter-clockwise. */
function flatten(
  positions: Float32Array,
  corners: Uint32Array,
  start: number,
  size: number,
  outline: number[],
) {
  // Newell's normal, which holds for concave and slightly bent polygons.
  let [x, y, z] = [0, 0, 0];
  for (let i = 0, a = corners[start + size - 1] * 3; i < size; i++) {
    const b = corners[start + i] * 3;
    x += (positions[a + 1] - positions[b + 1]) * (positions[a + 2] + positions[b + 2]);
    y += (positions[a + 2] - positions[b + 2]) * (positions[a] + positions[b]);
    z += (positions[a] - positions[b]) * (positions[a + 1] + positions[b + 1]);
    a = b;
  }
  const axis = Math.abs(x) > Math.max(Math.abs(y), Math.abs(z)) ? 0 : Math.abs(y) > Math.abs(z) ? 1 : 2;
  const mirror = (axis === 0 ? x : axis === 1 ? y : z) < 0 ? -1 : 1;
  // A polygon that is not finite collapses, and so counts as convex.
  const finite = isFinite(x + y + z);
  for (let i = 0; i < size; i++) {
    const at = corners[start + i] * 3;
    outline[i * 2] = finite ? positions[at + ((axis + 1) % 3)] * mirror : 0;
    outline[i * 2 + 1] = finite ? positions[at + ((axis + 2) % 3)] : 0;
  }
}

/** A corner where a counter-clockwise outline turns right, or -1. A repeated point is looked past. */
function reflexCorner(outline: number[], size: number): number {
  let [lastX, lastY] = [0, 0];
  for (let i = 0; i <= size + 1; i++) {
    const corner = i % size;
    const next = (i + 1) % size;
    const x = outline[next * 2] - outline[corner * 2];
    const y = outline[next * 2 + 1] - outline[corner * 2 + 1];
    if (lastX * y < lastY * x) return corner;
    if (x || y) [lastX, lastY] = [x, y];
  }
  return -1;
}
