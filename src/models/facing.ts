import { cross, dot, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { TRIANGLES } from '../geometry/geometry.js';
import { triangleIndices } from '../geometry/primitives.js';
import { mirrors, product } from '../math/matrices.js';
import { AUTO_EYE_X, AUTO_EYE_Y } from '../scene/camera.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { worldMatrix } from '../scene/transform.js';

/** A model with more corners than this is a body, some of which faces every way. */
const MAX_INDICES = 30_000;

function isTurnedAway(mesh: MeshNode, { geometry, material, local }: Primitive): boolean {
  const { positions, indices, mode } = geometry;
  if (material.side !== 'front' || mode < TRIANGLES || (indices ?? positions).length > MAX_INDICES)
    return false;
  const { leftHanded } = mesh.scene!;
  const world = worldMatrix(mesh);
  const matrix = local ? product(world, local as ArrayLike<number>) : world;
  const sign = (mirrors(matrix) !== material.clockwise) !== leftHanded ? -1 : 1;
  const toEye = [AUTO_EYE_X, AUTO_EYE_Y, leftHanded ? -1 : 1];
  const corners = triangleIndices(geometry);
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) =>
      transformMat4([], positions.subarray(corners[at + k] * 3), matrix),
    );
    if (sign * dot(cross([], subtract([], b, a), subtract([], c, a)), toEye) > 0) return false;
  }
  return true;
}

/**
 * A one-sided sheet that faces away from the automatic camera would leave the box blank, so it shows its back.
 * An author who places the camera or sets `side` gets the file's own sides.
 */
export function showIfTurnedAway(mesh: MeshNode, primitives: Primitive[]): void {
  const { eye, direction, viewMatrix } = mesh.scene!.root!.values;
  const chosen = mesh.values.side || eye || direction || viewMatrix;
  if (!chosen && primitives.every((primitive) => isTurnedAway(mesh, primitive)))
    for (const primitive of primitives) primitive.material = { ...primitive.material, side: 'both' };
}
