import { keptPolygons } from '../../clipping/kept.js';
import { topologyOf, type Geometry } from '../../geometry/geometry.js';
import { segmentIndices, triangleIndices } from '../../geometry/primitives.js';
import { heightOver, planeBefore } from '../../math/plane-cuts.js';
import type { Plane } from '../../math/planes.js';
import type { Region } from '../../scene/clip.js';

/**
 * The least height over `floor` of what some regions leave of an instance, or Infinity if they leave nothing.
 * With a `stride` above 1 it looks only at vertices, that many apart.
 */
export function lowestKept(
  geometry: Geometry,
  vertices: Float32Array,
  matrix: ArrayLike<number>,
  worldRegions: Region[],
  floor: Plane,
  stride: number,
): number {
  const level = planeBefore(floor, matrix);
  const regions = worldRegions.map((region) => region.map((plane) => planeBefore(plane, matrix)));
  const count = vertices.length / 3;
  const pointAt = (k: number): number[] => [vertices[3 * k], vertices[3 * k + 1], vertices[3 * k + 2]];
  /** For each vertex, a bit for each region that removes it. */
  const removers = new Int32Array(stride > 1 ? 0 : count);
  let lowest = Infinity;
  for (let vertex = 0; vertex < count; vertex += stride) {
    const point = pointAt(vertex);
    let bits = 0;
    for (let k = 0; k < regions.length; k++)
      if (regions[k].every((plane) => heightOver(plane, point) > 0)) bits |= 1 << k;
    if (stride === 1) removers[vertex] = bits;
    const height = bits ? Infinity : heightOver(level, point);
    if (height < lowest) lowest = height;
  }

  const topology = topologyOf(geometry);
  if (stride > 1 || topology === 'points') return lowest;
  const [indices, size] =
    topology === 'lines' ? [segmentIndices(geometry), 2] : [triangleIndices(geometry), 3];
  for (let at = 0; at < indices.length; at += size) {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + size - 1]];
    const isWhole = !(removers[a] | removers[b] | removers[c]);
    if (isWhole || removers[a] & removers[b] & removers[c]) continue;
    for (const point of keptPolygons([a, b, c].map(pointAt), regions).flat()) {
      const height = heightOver(level, point);
      if (height < lowest) lowest = height;
    }
  }
  return lowest;
}
