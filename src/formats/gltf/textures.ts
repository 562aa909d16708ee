import type { GLTF } from '@gltf-transform/core';
import type { ModelMap } from '../shared/model.js';
import { completeSampler } from '../shared/sampler.js';
import { extensionOf } from './extensions.js';
import { extensionsOf } from './material-extensions.js';

/** How many sets of texture coordinates a geometry keeps. */
export const UV_SETS = 2;

/** One of a material's textures. */
export interface TextureUse {
  role: ModelMap['role'];
  info: GLTF.ITextureInfo;
  uvSet: number;
  strength: number;
  /** An index into the file's images, unless the texture has none of a known kind. */
  image?: number;
}

/** A plain fallback wins over KTX2, since it saves loading the transcoder. */
function imageOf({ source, extensions }: GLTF.ITexture): number | undefined {
  const from = (name: string) => (extensions?.[name] as GLTF.ITexture | undefined)?.source;
  return from('EXT_texture_webp') ?? source ?? from('EXT_texture_avif') ?? from('KHR_texture_basisu');
}

/** Whether any texture reads an image's mipmaps, as one that names no filter does. */
export const needsMipmaps = ({ textures = [], samplers }: GLTF.IGLTF, image: number): boolean =>
  textures.some(
    (texture) =>
      imageOf(texture) === image &&
      completeSampler(samplers?.[texture.sampler!] ?? {}).minFilter.includes('mipmap'),
  );

/** The textures that a material's kind of shading has a use for, the most important first. */
export function texturesOf(json: GLTF.IGLTF, material: GLTF.IMaterial): TextureUse[] {
  const uses: TextureUse[] = [];
  const add = (role: ModelMap['role'], info?: GLTF.ITextureInfo, strength = 1): void => {
    if (!info) return;
    const uvSet = extensionOf(json, info, 'KHR_texture_transform')?.texCoord ?? info.texCoord ?? 0;
    uses.push({ role, info, uvSet, strength, image: imageOf(json.textures![info.index]) });
  };
  const { pbrMetallicRoughness: metallic, normalTexture, occlusionTexture, emissiveTexture } = material;
  const glossy = extensionOf(json, material, 'KHR_materials_pbrSpecularGlossiness');
  add('color', glossy ? glossy.diffuseTexture : metallic?.baseColorTexture);
  if (extensionOf(json, material, 'KHR_materials_unlit')) return uses;
  if (glossy) add('specularGlossinessTexture', glossy.specularGlossinessTexture);
  else add('metal-rough', metallic?.metallicRoughnessTexture);
  add('normal', normalTexture, normalTexture?.scale);
  add('occlusion', occlusionTexture, occlusionTexture?.strength);
  add('emissive', emissiveTexture);
  for (const { maps } of extensionsOf(json, material))
    for (const [role, info] of maps) add(role, info, info.scale);
  return uses;
}
