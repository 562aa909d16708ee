import { cross, dot, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { TRIANGLES } from '../../geometry/geometry.js';
import type { Part } from '../../scene/batch.js';
import { AUTO_EYE_X, AUTO_EYE_Y } from '../../scene/camera.js';
import type { SceneNode } from '../../scene/node.js';
import { mirrors, product, worldMatrix } from '../../scene/place.js';
import { triangleIndices } from '../../geometry/primitives.js';

/** A model with more corners than this is a body, some of which faces every way. */
const MAX_INDICES = 30_000;

function isTurnedAway(node: SceneNode, { geometry, material, local }: Part): boolean {
  const { positions, indices, mode } = geometry;
  if (material.side !== 'front' || mode < TRIANGLES || (indices ?? positions).length > MAX_INDICES)
    return false;
  const { leftHanded } = node.content!;
  const world = worldMatrix(node);
  const matrix = local ? product(world, Float64Array.from(local as ArrayLike<number>)) : world;
  const sign = (mirrors(matrix, 0) !== !!material.clockwise) !== leftHanded ? -1 : 1;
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
export function showIfTurnedAway(node: SceneNode, view: SceneNode, parts: Part[]): void {
  const chosen = node.values.side || view.values.eye || view.values.direction || view.values.viewMatrix;
  if (!chosen && parts.every((part) => isTurnedAway(node, part)))
    for (const part of parts) part.material = { ...part.material, side: 'both' };
}
