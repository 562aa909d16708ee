import type { GLTF } from '@gltf-transform/core';
import { fromRotationTranslationScale, getRotation, getScaling } from 'gl-matrix/esm/mat4.js';
import { mirrors, product, scaling } from '../../math/matrices.js';
import { fault } from '../../problems/fault.js';
import type { Spend } from '../shared/budget.js';
import type { ModelNode } from '../shared/model.js';
import type { AccessorAt } from './accessors.js';

type Transform = Pick<ModelNode, 'translation' | 'rotation' | 'scale' | 'matrix'>;

const AT_REST = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** A matrix is kept whole, since one with a zero scale or a shear cannot be taken apart. Its parts are for clips. */
export function readTransform(node: GLTF.INode): Transform {
  const {
    matrix,
    translation = AT_REST.translation,
    rotation = AT_REST.rotation,
    scale = AT_REST.scale,
  } = node;
  if (!matrix) return { translation, rotation, scale };
  const sides = getScaling([], matrix) as number[];
  if (mirrors(matrix)) sides[0] *= -1;
  const turn = getRotation([], product(matrix, scaling(sides.map((side) => 1 / side)))) as number[];
  return { translation: matrix.slice(12, 15), rotation: turn, scale: sides, matrix };
}

/** The matrices of EXT_mesh_gpu_instancing, end to end. */
export function readInstances(
  attributes: Record<string, number>,
  accessorAt: AccessorAt,
  spend: Spend,
): Float32Array {
  const count = Math.min(...Object.values(attributes).map((index) => accessorAt(index).count));
  if (count === Infinity) throw fault('gltf-damaged', 'a node has instances with no attributes');
  spend(count * 64);
  const [translation, rotation, scale] = Object.entries(AT_REST).map(([name, atRest]) => {
    const index = attributes[name.toUpperCase()];
    if (index === undefined) return () => atRest;
    const { size, floats } = accessorAt(index);
    if (size !== atRest.length)
      throw fault('gltf-damaged', `an instance's ${name} is not ${atRest.length} numbers`);
    return (i: number) => floats().subarray(i * size, (i + 1) * size);
  });
  const matrices = new Float32Array(count * 16);
  for (let i = 0; i < count; i++)
    fromRotationTranslationScale(matrices.subarray(i * 16), rotation(i), translation(i), scale(i));
  return matrices;
}
