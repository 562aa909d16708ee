import { distance, dot, subtract } from 'gl-matrix/esm/vec3.js';
import { nextCorner } from '../../geometry/corners.js';
import { TOLERANCE, weld } from '../../geometry/weld.js';
import { boundsOf } from '../../math/bounds.js';
import { mix } from '../../math/vectors.js';
import { filtered, vertexCount, writeFaceNormal, type MeshData } from '../meshes/mesh-data.js';

// Slicers take two triangles as neighbours only where their corners are the very same numbers.

/** Each is tried against all the others. */
const MAX_OPEN_EDGES = 20_000;

/** What rounding goes by: the largest coordinate, times the `roughness` of the sums that gave it. */
function magnitudeOf({ positions }: MeshData, roughness: number): number {
  const { min, max } = boundsOf(positions);
  return Math.max(...[...min, ...max].map(Math.abs)) * roughness;
}

/** Makes one vertex of those at a seam or a pole, and drops the triangles that this leaves with no area. */
export function welded(data: MeshData, roughness = 1): MeshData {
  const { points, pointOf } = weld(data.positions, magnitudeOf(data, roughness));
  const indices = data.indices.map((vertex) => pointOf[vertex]);
  return filtered({ corners: 3, positions: points, indices }, (at) =>
    [at, at + 1, at + 2].every((place) => indices[place] !== indices[nextCorner(place)]),
  );
}

/** The edges of a welded mesh that only one triangle has, each as the place of its first index. */
export function openEdges(data: MeshData): number[] {
  const { indices } = data;
  const count = vertexCount(data);
  const known = new Set<number>();
  indices.forEach((from, at) => known.add(from * count + indices[nextCorner(at)]));
  return [...indices.keys()].filter((at) => !known.has(indices[nextCorner(at)] * count + indices[at]));
}

/** Divides each triangle where the corners of its neighbours lie on one of its edges. */
export function stitched(data: MeshData, roughness = 1): MeshData {
  const open = openEdges(data);
  if (!open.length || open.length > MAX_OPEN_EDGES) return data;
  const pointOf = (vertex: number) => [...data.positions.subarray(vertex * 3, vertex * 3 + 3)];
  const loose = new Map(open.map((at) => [data.indices[at], pointOf(data.indices[at])]));
  const reach = magnitudeOf(data, roughness) * TOLERANCE;
  const indices = [...data.indices];
  // Dividing a triangle at one edge moves the edge after it to a new triangle.
  const moved = new Map<number, number>();
  for (const first of open) {
    const at = moved.get(first) ?? first;
    const [from, to, apex] = [at, nextCorner(at), nextCorner(nextCorner(at))].map((place) => indices[place]);
    const [start, end] = [from, to].map(pointOf);
    const way = subtract([], end, start);
    const stops: [share: number, vertex: number][] = [];
    for (const [vertex, point] of loose) {
      const share = (dot(point, way) - dot(start, way)) / dot(way, way);
      if (
        share > 0 &&
        share < 1 &&
        vertex !== to &&
        vertex !== apex &&
        distance(point, mix(start, end, share)) <= reach
      )
        stops.push([share, vertex]);
    }
    if (!stops.length) continue;
    const chain = [...stops.sort(([a], [b]) => a - b).map(([, vertex]) => vertex), to];
    indices[nextCorner(at)] = chain[0];
    for (let k = 1; k < chain.length; k++) indices.push(chain[k - 1], chain[k], apex);
    if (at === first) moved.set(nextCorner(first), indices.length - 2);
  }
  return { ...data, indices: Uint32Array.from(indices) };
}

/** Closes each hole of a welded mesh by a fan from the middle of its rim. */
export function patched(data: MeshData): MeshData {
  const rims = new Map(openEdges(data).map((at) => [data.indices[at], data.indices[nextCorner(at)]]));
  const [positions, indices] = [[...data.positions], [...data.indices]];
  for (const [start] of rims) {
    const rim: number[] = [];
    for (let vertex = start; rims.has(vertex);) {
      const next = rims.get(vertex)!;
      rims.delete(vertex);
      rim.push(vertex);
      indices.push(next, vertex, positions.length / 3);
      vertex = next;
    }
    for (let k = 0; k < 3; k++)
      positions.push(rim.reduce((sum, vertex) => sum + positions[vertex * 3 + k], 0) / rim.length);
  }
  return { corners: 3, positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Whether a closed mesh is wound with its fronts inward. A sheet has no inside. */
export function isInsideOut(data: MeshData): boolean {
  const { positions, indices } = data;
  const [normal, net] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  let [volume, area] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    writeFaceNormal(normal, data, at);
    for (let k = 0; k < 3; k++) {
      volume += normal[k] * (positions[indices[at] * 3 + k] - positions[k]);
      area += Math.abs(normal[k]);
      net[k] += normal[k];
    }
  }
  return volume < 0 && Math.hypot(...net) < area * 1e-4;
}
