import type { GLTF } from '@gltf-transform/core';
import { CLASSIC_SHADINGS, type ModelMaterial } from '../shared/model.js';

/** The key in a material's `extras` under which a saved scene has what glTF has no word for. */
export const OWN_EXTRAS = 'gl-scene';

export type OwnShading = Partial<
  Pick<ModelMaterial, 'shading' | 'specular' | 'shininess' | 'size' | 'darkRim'>
>;

const isAmount = (value: unknown): boolean => typeof value === 'number' && value >= 0;

/** Anyone may have written `extras`, so whatever does not fit is passed over. */
export function applyOwnShading(material: ModelMaterial, { extras }: GLTF.IMaterial): void {
  const { shading, specular, shininess, size, darkRim } = (extras?.[OWN_EXTRAS] ?? {}) as OwnShading;
  if (isAmount(size)) material.size = size;
  if (darkRim === true) material.darkRim = true;
  if (!CLASSIC_SHADINGS.some((name) => name === shading)) return;
  material.shading = shading!;
  if (Array.isArray(specular) && specular.length === 3 && specular.every(isAmount))
    material.specular = specular;
  if (isAmount(shininess)) material.shininess = shininess;
  for (const map of material.maps) if (map.role === 'specularColorTexture') map.role = 'specular';
}
