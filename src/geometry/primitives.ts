import {
  elementCount,
  LINE_STRIP,
  LINES,
  POINTS,
  primitiveCount,
  TRIANGLE_FAN,
  TRIANGLE_STRIP,
  TRIANGLES,
  type Geometry,
} from './geometry.js';

/**
 * Three vertex indices for each triangle, wound as GL winds them, whatever the mode; none for points and
 * lines. It may be a view of the geometry's own indices, so leave it unchanged.
 */
export function triangleIndices(geometry: Geometry): Uint16Array | Uint32Array {
  const { mode, indices } = geometry;
  const count = mode < TRIANGLES ? 0 : primitiveCount(geometry);
  if (mode === TRIANGLES && indices) return indices.subarray(0, count * 3);
  const list = new Uint32Array(count * 3);
  for (let triangle = 0; triangle < count; triangle++) {
    const first = mode === TRIANGLES ? triangle * 3 : triangle;
    const swap = mode === TRIANGLE_STRIP ? triangle % 2 : 0;
    list[triangle * 3] = mode === TRIANGLE_FAN ? 0 : first + swap;
    list[triangle * 3 + 1] = first + 1 - swap;
    list[triangle * 3 + 2] = first + 2;
  }
  return indices ? list.map((element) => indices[element]) : list;
}

/** Two vertex indices for each line segment, whatever the mode; none for points and triangles. */
export function segmentIndices(geometry: Geometry): Uint32Array {
  const { mode, indices } = geometry;
  const count = mode === POINTS || mode >= TRIANGLES ? 0 : primitiveCount(geometry);
  const elements = elementCount(geometry);
  const list = new Uint32Array(count * 2);
  for (let segment = 0; segment < count; segment++) {
    const first = mode === LINES ? segment * 2 : segment;
    list[segment * 2] = first;
    list[segment * 2 + 1] = (first + 1) % elements;
  }
  return indices ? list.map((element) => indices[element]) : list;
}

export const isLines = ({ mode }: Geometry): boolean => mode >= LINES && mode <= LINE_STRIP;
