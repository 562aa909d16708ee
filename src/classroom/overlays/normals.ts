import { determinant } from 'gl-matrix/esm/mat4.js';
import { keeps } from '../../clipping/kept.js';
import { TRIANGLES } from '../../geometry/geometry.js';
import { triangleIndices } from '../../geometry/primitives.js';
import { transformPoint, type Matrices } from '../../math/matrices.js';
import { boundingSphere, newSphere } from '../../math/spheres.js';
import { addScaled, mix } from '../../math/vectors.js';
import {
  faceNormal,
  instanceMatrix,
  normalTransform,
  vertexOf,
  verticesOf,
} from '../../scene/drawn-vertices.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Primitive } from '../../scene/primitives.js';
import type { Pen, Style } from '../../sketch/pen.js';

const NORMAL: Style = { color: [0.85, 0.2, 0.55], width: 1.5 };
/** Past this many on one instance, the arrows would be fur. */
const MAX_PER_INSTANCE = 1500;

/** Up to `most` whole numbers below `count`, spread so that they fall into no stripes on a grid. */
const sampleOf = (count: number, most: number): number[] =>
  Array.from({ length: Math.min(count, Math.ceil(most)) }, (_, k) =>
    count > most ? Math.floor(((k * 0.6180339887) % 1) * count) : k,
  );

const siteCount = ({ geometry }: Primitive): number => geometry.positions.length / 3;

/** Gives, for an instance's matrix, the foot and the direction of each arrow: at vertices, or on faces that are lit flat. */
function sitesOf(primitive: Primitive, most: number): (matrix: Matrices) => number[][][] {
  const { positions, normals } = verticesOf(primitive);
  if (normals)
    return (matrix) => {
      const turn = normalTransform(primitive, matrix);
      return sampleOf(siteCount(primitive), most).map((k) => [
        transformPoint(matrix, vertexOf(positions, k)),
        turn(vertexOf(normals, k)),
      ]);
    };
  const triangles = triangleIndices(primitive.geometry);
  return (matrix) => {
    const { leftHanded } = primitive.range!.mesh.scene!;
    const reversed = (determinant(matrix) < 0 !== leftHanded) !== primitive.material.clockwise;
    return sampleOf(triangles.length / 3, Math.min(most * 2, MAX_PER_INSTANCE)).map((k) => {
      const [a, b, c] = vertexOf(triangles, k).map((index) =>
        transformPoint(matrix, vertexOf(positions, index)),
      );
      return [mix(mix(a, b, 1 / 2), c, 1 / 3), faceNormal(reversed ? [a, c, b] : [a, b, c])];
    });
  };
}

/** The normals that the lighting uses, all of one length. The closer they stand, the shorter they are. */
export function drawNormals(pen: Pen, node: MeshNode, budget: number): void {
  const primitives = node.primitives.filter(({ geometry }) => geometry.normals || geometry.mode >= TRIANGLES);
  const total = primitives.reduce((sum, primitive) => sum + siteCount(primitive), 0);
  if (!total) return;
  const perInstance = Math.min(total, MAX_PER_INSTANCE, Math.max(24, budget / node.count));
  const sites = primitives.map((primitive) =>
    sitesOf(primitive, (perInstance * siteCount(primitive)) / total),
  );
  for (const instance of sampleOf(node.count, budget / perInstance)) {
    const sphere = newSphere();
    let radius = 0;
    for (const primitive of primitives) {
      boundingSphere(sphere, primitive.geometry.bounds, instanceMatrix(primitive, instance), 0);
      radius = Math.max(radius, sphere[3]);
    }
    const length = radius * Math.min(0.27, 3.5 / Math.sqrt(perInstance));
    primitives.forEach((primitive, k) => {
      const matrix = instanceMatrix(primitive, instance);
      for (const [foot, normal] of sites[k](matrix))
        if (keeps(primitive.material.clip, foot, matrix))
          pen.arrow(foot, addScaled(foot, normal, length), 0.22, NORMAL);
    });
  }
}
