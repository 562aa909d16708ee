import { cross, distance, dot, normalize, subtract } from 'gl-matrix/esm/vec3.js';
import type { Geometry } from '../../geometry/geometry.js';
import { triangleIndices } from '../../geometry/primitives.js';
import { inverse } from '../../math/inverse.js';
import { product, transformPoint } from '../../math/matrices.js';
import { clamp } from '../../math/vectors.js';
import type { Camera } from '../../scene/camera.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Primitive } from '../../scene/primitives.js';
import { worldMatrix } from '../../scene/transform.js';
import { faceNormal, instanceMatrix, normalTransform, vertexOf, verticesOf } from '../surface.js';

/** A place on one triangle: its vertex indices, and the weight of each. */
interface Spot {
  vertices: number[];
  weights: number[];
  /** From the point that was asked for, as a share of the geometry's radius. */
  gap: number;
}

/** A spot with its triangle in world space. */
export interface Site extends Spot {
  primitive: Primitive;
  corners: number[][];
  /** At each corner, out of the side that the camera sees where both are drawn. */
  normals: number[][];
}

export const blend = (values: number[][], weights: number[]): number[] =>
  values[0].map((_, k) => weights.reduce((sum, weight, j) => sum + weight * values[j][k], 0));

const minus = (a: number[], b: number[]): number[] => subtract([], a, b) as number[];

/** The weights of the point of a triangle that is nearest to `point`. */
function nearestWeights(corners: number[][], point: number[]): number[] {
  const normal = cross([], minus(corners[1], corners[0]), minus(corners[2], corners[0]));
  const inside = corners.map(
    (_, k) =>
      dot(normal, cross([], minus(corners[(k + 1) % 3], point), minus(corners[(k + 2) % 3], point))) /
      dot(normal, normal),
  );
  if (inside.every((weight) => weight >= 0)) return inside;
  const gap = (weights: number[]): number => distance(blend(corners, weights), point);
  return corners
    .map((corner, k) => {
      const edge = minus(corners[(k + 1) % 3], corner);
      const share = clamp(dot(minus(point, corner), edge) / dot(edge, edge) || 0);
      return corners.map((_, j) => (j === k ? 1 - share : j === (k + 1) % 3 ? share : 0));
    })
    .reduce((best, weights) => (gap(weights) < gap(best) ? weights : best));
}

/** The nearest spots: several where the point is on an edge or a corner. */
function nearestSpots(geometry: Geometry, p: Float32Array, point: number[]): Spot[] {
  const triangles = triangleIndices(geometry);
  const size = geometry.bounds.radius || 1;
  const slack = size * 1e-5;
  // The nearest vertex is a first bound, and no triangle is nearer than its box.
  let squared = Infinity;
  for (const index of triangles) {
    const at = index * 3;
    squared = Math.min(
      squared,
      (p[at] - point[0]) ** 2 + (p[at + 1] - point[1]) ** 2 + (p[at + 2] - point[2]) ** 2,
    );
  }
  let least = Math.sqrt(squared);
  const spots: Spot[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    let boxGap = 0;
    for (let k = 0; k < 3; k++) {
      const a = p[triangles[at] * 3 + k] - point[k];
      const b = p[triangles[at + 1] * 3 + k] - point[k];
      const c = p[triangles[at + 2] * 3 + k] - point[k];
      boxGap += Math.max(0, Math.min(a, b, c), -Math.max(a, b, c)) ** 2;
    }
    if (!(Math.sqrt(boxGap) <= least + slack)) continue;
    const vertices = vertexOf(triangles, at / 3);
    const corners = vertices.map((index) => vertexOf(p, index));
    const weights = nearestWeights(corners, point);
    const gap = distance(blend(corners, weights), point);
    if (gap <= least + slack) spots.push({ vertices, weights, gap: gap / size });
    least = Math.min(least, gap);
  }
  return spots.filter(({ gap }) => gap * size <= least + slack);
}

/** Finds where a mesh's surface is nearest to a point, and remembers that while neither changes. */
export class NearestSurface {
  private readonly known = new WeakMap<Primitive, { key: string; spots: Spot[] }>();

  /** On an edge, it takes the face that the camera sees best. */
  find(mesh: MeshNode, point: number[], { eye }: Camera): Site | undefined {
    const world = transformPoint(worldMatrix(mesh), point);
    const toEye = normalize([], minus(eye, world)) as number[];
    const sites = mesh.primitives.flatMap((primitive) => this.sitesOn(primitive, mesh, point, toEye));
    const cost = ({ corners, weights, normals }: Site): number =>
      distance(blend(corners, weights), world) / (distance(eye, world) || 1) -
      dot(blend(normals, weights), toEye) * 1e-4;
    return sites.sort((a, b) => cost(a) - cost(b))[0];
  }

  private sitesOn(primitive: Primitive, mesh: MeshNode, point: number[], toEye: number[]): Site[] {
    const { geometry, material, local, posed } = primitive;
    const matrix = instanceMatrix(primitive, 0);
    const { positions, normals } = verticesOf(primitive);
    const toPart = local && inverse(matrix);
    const own = toPart ? transformPoint(product(toPart, worldMatrix(mesh)), point) : point;
    const key = `${own.map((each) => each.toPrecision(5))} ${posed ? mesh.scene!.version : geometry.version}`;
    if (this.known.get(primitive)?.key !== key)
      this.known.set(primitive, { key, spots: nearestSpots(geometry, positions, own) });
    const turn = normalTransform(primitive, matrix);
    return this.known.get(primitive)!.spots.map((spot) => {
      const corners = spot.vertices.map((index) => transformPoint(matrix, vertexOf(positions, index)));
      const face = faceNormal(corners);
      const seen = face.map((each) => (dot(face, toEye) < 0 ? -each : each));
      const given = spot.vertices.map((index) => (normals ? turn(vertexOf(normals, index)) : seen));
      const behind = material.side !== 'front' && dot(blend(given, spot.weights), seen) < 0;
      return {
        ...spot,
        primitive,
        corners,
        normals: behind ? given.map((n) => n.map((each) => -each)) : given,
      };
    });
  }
}
