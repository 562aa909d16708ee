import type { GLTF } from '@gltf-transform/core';
import { fault, type Fault } from '../../problems/fault.js';
import { MATERIAL_EXTENSIONS } from './material-extensions.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
/** The later name of the same compression. The decoder reads both. */
const MESHOPT_RATIFIED = 'KHR_meshopt_compression';

export interface SpecularGlossiness {
  diffuseFactor?: number[];
  diffuseTexture?: GLTF.ITextureInfo;
  specularFactor?: number[];
  glossinessFactor?: number;
  specularGlossinessTexture?: GLTF.ITextureInfo;
}

export interface LightDefinition {
  type: 'directional' | 'point' | 'spot';
  color?: number[];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
}

/** What extensions hold, apart from those of `material-extensions.ts`. */
interface Extensions {
  [DRACO]: { bufferView: number; attributes: Record<string, number> };
  EXT_mesh_gpu_instancing: { attributes?: Record<string, number> };
  KHR_animation_pointer: { pointer?: string };
  KHR_lights_punctual: { lights?: LightDefinition[]; light?: number };
  KHR_materials_emissive_strength: { emissiveStrength?: number };
  KHR_materials_pbrSpecularGlossiness: SpecularGlossiness;
  KHR_materials_unlit: object;
  KHR_materials_variants: {
    variants?: { name?: string }[];
    mappings?: { material: number; variants?: number[] }[];
  };
  KHR_node_visibility: { visible?: boolean };
  KHR_texture_transform: { offset?: number[]; rotation?: number; scale?: number[]; texCoord?: number };
}

const SUPPORTED = [
  DRACO,
  MESHOPT,
  MESHOPT_RATIFIED,
  'EXT_mesh_gpu_instancing',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  ...Object.keys(MATERIAL_EXTENSIONS),
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
];

/** Credits and the like, which have no say in the picture. */
const METADATA = ['KHR_xmp', 'KHR_xmp_json_ld'];

export const isSupported = (name: string): boolean => SUPPORTED.includes(name) || METADATA.includes(name);

/** Refuses a file that cannot be drawn without an unknown extension, and lists in `extensionsUsed` all that apply. */
export function settleExtensions(json: GLTF.IGLTF, faults: Fault[]): void {
  const required = json.extensionsRequired ?? [];
  for (const name of required.filter((name) => !isSupported(name))) {
    // Without a material extension the shape is still right, so it draws beside the error.
    if (!name.startsWith('KHR_materials_')) throw fault('gltf-extension', name);
    faults.push(fault('gltf-extension', name));
  }
  const used = new Set([...required, ...(json.extensionsUsed ?? [])]);
  const ignored = [...used].filter((name) => !isSupported(name) && !required.includes(name));
  if (ignored.length) faults.push(fault('gltf-ignored', ignored.map(String)));
  for (const { extensions } of json.bufferViews ?? []) {
    if (extensions?.[MESHOPT_RATIFIED]) extensions[MESHOPT] = extensions[MESHOPT_RATIFIED];
    if (extensions?.[MESHOPT]) used.add(MESHOPT);
  }
  json.extensionsUsed = [...used];
  json.extensionsRequired = [];
}

/** An extension of one of a file's parts. It counts only if the file declares it. */
export function extensionOf<Name extends keyof Extensions>(
  json: GLTF.IGLTF,
  part: GLTF.IProperty,
  name: Name,
): Extensions[Name] | undefined {
  const extension = part.extensions?.[name] as Extensions[Name] | undefined;
  return extension && json.extensionsUsed!.includes(name) ? extension : undefined;
}

export const lightsOf = (json: GLTF.IGLTF): LightDefinition[] =>
  extensionOf(json, json, 'KHR_lights_punctual')?.lights ?? [];
