import { distance, dot } from 'gl-matrix/esm/vec3.js';
import { triangleIndices } from '../../geometry/primitives.js';
import { inverse } from '../../math/inverse.js';
import { product, transformPoint } from '../../math/matrices.js';
import { wayBetween } from '../../math/vectors.js';
import { interpolate, nearestSpots, type Spot } from '../../picking/nearest-spots.js';
import type { Camera } from '../../scene/camera.js';
import {
  faceNormal,
  instanceMatrix,
  normalTransform,
  vertexOf,
  verticesOf,
} from '../../scene/drawn-vertices.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Primitive } from '../../scene/primitives.js';
import { worldMatrix } from '../../scene/transform.js';

/** A spot with its triangle in world space. */
export interface Site extends Spot {
  primitive: Primitive;
  corners: number[][];
  /** At each corner, out of the side that the camera sees where both are drawn. */
  normals: number[][];
}

/** Finds where a mesh's surface is nearest to a point, and remembers that while neither changes. */
export class NearestSurface {
  private readonly known = new WeakMap<Primitive, { key: string; spots: Spot[] }>();

  /** On an edge, it takes the face that the camera sees best. */
  find(mesh: MeshNode, point: number[], { eye }: Camera): Site | undefined {
    const world = transformPoint(worldMatrix(mesh), point);
    const toEye = wayBetween(world, eye);
    const sites = mesh.primitives.flatMap((primitive) => this.sitesOn(primitive, mesh, point, toEye));
    const cost = ({ corners, weights, normals }: Site): number =>
      distance(interpolate(corners, weights), world) / (distance(eye, world) || 1) -
      dot(interpolate(normals, weights), toEye) * 1e-4;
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
      this.known.set(primitive, {
        key,
        spots: nearestSpots(triangleIndices(geometry), positions, own, geometry.bounds.radius || 1),
      });
    const turn = normalTransform(primitive, matrix);
    return this.known.get(primitive)!.spots.map((spot) => {
      const corners = spot.vertices.map((index) => transformPoint(matrix, vertexOf(positions, index)));
      const face = faceNormal(corners);
      const seen = face.map((each) => (dot(face, toEye) < 0 ? -each : each));
      const given = spot.vertices.map((index) => (normals ? turn(vertexOf(normals, index)) : seen));
      const behind = material.side !== 'front' && dot(interpolate(given, spot.weights), seen) < 0;
      return {
        ...spot,
        primitive,
        corners,
        normals: behind ? given.map((n) => n.map((each) => -each)) : given,
      };
    });
  }
}
