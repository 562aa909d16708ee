import type { GLTF } from '@gltf-transform/core';
import { extensionOf } from './extensions.js';
import { distinctNames } from './names.js';

const variantsIn = (json: GLTF.IGLTF, part: GLTF.IProperty) =>
  extensionOf(json, part, 'KHR_materials_variants');

export const variantNames = (json: GLTF.IGLTF): string[] =>
  distinctNames(variantsIn(json, json)?.variants?.map(({ name }) => name) ?? [], 'Variant');

/** By the index of a variant, the index of the material that it gives a primitive in place of its own. */
export function variantMaterials(json: GLTF.IGLTF, primitive: GLTF.IMeshPrimitive): Map<number, number> {
  const mappings = variantsIn(json, primitive)?.mappings ?? [];
  return new Map(mappings.flatMap(({ variants = [], material }) => variants.map((each) => [each, material])));
}
