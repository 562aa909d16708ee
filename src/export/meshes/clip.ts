import { boxReach } from '../../math/bounds.js';
import type { Plane } from '../../math/planes.js';
import { filtered, mapLists, vertexCount, type MeshData } from './mesh-data.js';

/** A vertex this near to a plane, as a share of the numbers that place it, lies in the plane. */
const ROUNDING = 1e-6;

function heightsOver({ positions: p }: MeshData, [a, b, c, d]: Plane): Float64Array {
  return new Float64Array(p.length / 3).map((_, vertex) => {
    const x = a * p[vertex * 3];
    const y = b * p[vertex * 3 + 1];
    const z = c * p[vertex * 3 + 2];
    const slack = ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    return Math.abs(x + y + z + d) > slack ? x + y + z + d : 0;
  });
}

/** With whatever crosses a plane divided there. Neighbours share their new vertices, so a closed mesh stays closed. */
function split(data: MeshData, plane: Plane): MeshData {
  const { indices, corners } = data;
  const count = vertexCount(data);
  const heights = heightsOver(data, plane);
  /** For each new vertex, the ends of its edge, the lower one first. */
  const ends: number[] = [];
  const known = new Map<number, number>();
  const crossing = (low: number, high: number): number => {
    const edge = low * count + high;
    if (!known.has(edge)) known.set(edge, count + ends.push(low, high) / 2 - 1);
    return known.get(edge)!;
  };

  const parts: number[] = [];
  for (let at = 0; at < indices.length; at += corners)
    for (const side of [1, -1]) {
      const outline: number[] = [];
      let isFlat = true;
      for (let k = 0; k < corners; k++) {
        const [from, to] = [indices[at + k], indices[at + ((k + 1) % corners)]];
        isFlat &&= !heights[from];
        if (heights[from] * side >= 0) outline.push(from);
        if (heights[from] * heights[to] < 0 && (corners > 2 || !k))
          outline.push(heights[from] < 0 ? crossing(from, to) : crossing(to, from));
      }
      if (outline.length >= corners && !(isFlat && side < 0)) parts.push(...outline.slice(0, corners));
      if (outline.length > 3) parts.push(outline[0], outline[2], outline[3]);
    }

  return mapLists({ ...data, indices: Uint32Array.from(parts) }, (list, size) => {
    const longer = new Float32Array((count + ends.length / 2) * size);
    longer.set(list);
    for (let end = 0, at = list.length; end < ends.length; end += 2) {
      const [from, to] = [ends[end], ends[end + 1]];
      const share = heights[from] / (heights[from] - heights[to]);
      for (let k = 0; k < size; k++)
        longer[at++] = list[from * size + k] + (list[to * size + k] - list[from * size + k]) * share;
    }
    return longer;
  });
}

/** Without what lies inside all the planes of a region. `box` holds the mesh. It is the same object if nothing does. */
export function without(data: MeshData, region: Plane[], box: number[]): MeshData {
  if (region.some((plane) => boxReach(box, plane) <= 0)) return data;
  const parts = region.filter((plane) => boxReach(box, plane, -1) < 0).reduce(split, data);
  const { indices, corners } = parts;
  const heights = region.map((plane) => heightsOver(parts, plane));
  const rest = filtered(parts, (at) =>
    heights.some(
      (list) => indices.subarray(at, at + corners).reduce((sum, vertex) => sum + list[vertex], 0) <= 0,
    ),
  );
  return rest.indices.length === indices.length ? data : rest;
}
