import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import type { ModelPrimitive, Skin } from '../shared/model.js';
import type { AccessorAt } from './accessors.js';

export const highestJoint = (primitives: ModelPrimitive[]): number =>
  primitives.reduce(
    (most, { geometry }) => geometry.joints?.reduce((a, b) => Math.max(a, b), most) ?? most,
    0,
  );

/** `joints` are the places of the skin's joints among the model's nodes. */
export function readSkin(skin: GLTF.ISkin, joints: number[], accessorAt: AccessorAt): Skin {
  const inverseBindMatrices =
    skin.inverseBindMatrices === undefined
      ? new Float32Array(joints.length * 16).map((_, i) => +((i % 16) % 5 === 0))
      : accessorAt(skin.inverseBindMatrices).floats();
  if (inverseBindMatrices.length < joints.length * 16) {
    throw fault('gltf-damaged', `skin "${skin.name ?? ''}" has fewer inverse bind matrices than joints`);
  }
  return { joints, inverseBindMatrices };
}
