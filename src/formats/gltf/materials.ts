import type { GLTF } from '@gltf-transform/core';
import { toSrgb } from '../../math/color.js';
import { fault, type Fault } from '../../problems/fault.js';
import type { ModelMap, ModelMaterial } from '../shared/model.js';
import { completeSampler } from '../shared/sampler.js';
import { extensionOf, type SpecularGlossiness } from './extensions.js';
import { extensionsOf } from './material-extensions.js';
import { applyOwnShading } from './own-shading.js';
import { texturesOf, UV_SETS, type TextureUse } from './textures.js';

/** glTF's colours are linear, and a model's are sRGB-encoded. */
export const colorToSrgb = (color: number[]): number[] =>
  color.map((part, i) => (i < 3 ? toSrgb(part) : part));

/** Reads a material. Its maps hold indices into the file's images. */
export function readMaterial(json: GLTF.IGLTF, source: GLTF.IMaterial, faults: Fault[]): ModelMaterial {
  const { name = '', alphaMode, alphaCutoff = 0.5, doubleSided = false, emissiveFactor = [0, 0, 0] } = source;
  const {
    baseColorFactor = [1, 1, 1, 1],
    metallicFactor = 1,
    roughnessFactor = 1,
  } = source.pbrMetallicRoughness ?? {};
  const material: ModelMaterial = {
    name,
    shading: extensionOf(json, source, 'KHR_materials_unlit') ? 'unlit' : 'pbr',
    color: colorToSrgb(baseColorFactor),
    emissive: [0, 0, 0],
    metalness: metallicFactor,
    roughness: roughnessFactor,
    alpha: alphaMode === 'BLEND' ? 'blend' : alphaMode === 'MASK' ? 'mask' : 'opaque',
    alphaCutoff,
    doubleSided,
    maps: [],
  };
  for (const use of texturesOf(json, source)) {
    if (use.uvSet >= UV_SETS) faults.push(fault('gltf-uv-set', name, use.uvSet));
    else if (use.image !== undefined) material.maps.push(readMap(json, use));
  }
  const glossy = extensionOf(json, source, 'KHR_materials_pbrSpecularGlossiness');
  if (glossy) Object.assign(material, readGlossy(glossy));
  applyOwnShading(material, source);
  if (material.shading === 'unlit') return material;

  const glow = extensionOf(json, source, 'KHR_materials_emissive_strength')?.emissiveStrength ?? 1;
  material.emissive = emissiveFactor.map((part) => toSrgb(part * glow));
  for (const { factors } of extensionsOf(json, source))
    material.factors = { ...factors, ...material.factors };
  return material;
}

/**
 * The older specular-glossiness workflow, which many downloads still use. An index of 0 reflects everything head-on,
 * so the specular colour alone decides, and that is the same BRDF.
 */
const readGlossy = ({
  diffuseFactor = [1, 1, 1, 1],
  specularFactor = [1, 1, 1],
  glossinessFactor = 1,
}: SpecularGlossiness): Partial<ModelMaterial> => ({
  color: colorToSrgb(diffuseFactor),
  metalness: 0,
  roughness: 1 - glossinessFactor,
  factors: { ior: [0], specularFactor: [1], specularColorFactor: specularFactor },
});

function readMap(json: GLTF.IGLTF, { role, info, uvSet, strength, image }: TextureUse): ModelMap {
  const transform = extensionOf(json, info, 'KHR_texture_transform');
  const [x, y] = transform?.scale ?? [1, 1];
  const angle = transform?.rotation ?? 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    role,
    image: image!,
    strength,
    origin: 'top-left',
    uvSet,
    uvTransform: [x * cos, -x * sin, y * sin, y * cos, ...(transform?.offset ?? [0, 0])],
    ...completeSampler(json.samplers?.[json.textures![info.index].sampler!]),
  };
}
