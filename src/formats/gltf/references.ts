import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import { FACTORS } from '../shared/factors.js';
import { MATERIAL_EXTENSIONS } from './material-extensions.js';

const GLOSSY = 'extensions.KHR_materials_pbrSpecularGlossiness';
const EXTENSIONS = Object.entries(MATERIAL_EXTENSIONS);

const TEXTURE_SLOTS = [
  'pbrMetallicRoughness.baseColorTexture',
  'pbrMetallicRoughness.metallicRoughnessTexture',
  'normalTexture',
  'occlusionTexture',
  'emissiveTexture',
  `${GLOSSY}.diffuseTexture`,
  `${GLOSSY}.specularGlossinessTexture`,
  ...EXTENSIONS.flatMap(([name, { maps = [] }]) => maps.map((map) => `extensions.${name}.${map}`)),
];

/** For each list, the places that hold an index into it. `*` is every entry; `!` marks what must be there. */
const REFERENCES: Record<string, string[]> = {
  scenes: ['scene'],
  nodes: [
    'scenes.*.nodes.*',
    'nodes.*.children.*',
    'skins.*.joints!.*',
    'animations.*.channels.*.target!.node',
  ],
  meshes: ['nodes.*.mesh'],
  skins: ['nodes.*.skin'],
  materials: [
    'meshes.*.primitives!.*.material',
    'meshes.*.primitives.*.extensions.KHR_materials_variants.mappings.*.material!',
  ],
  textures: TEXTURE_SLOTS.map((slot) => `materials.*.${slot}.index!`),
  samplers: ['textures.*.sampler'],
  images: ['textures.*.source', 'textures.*.extensions.*.source'],
  buffers: ['bufferViews.*.buffer!', 'bufferViews.*.extensions.*.buffer'],
  bufferViews: [
    'images.*.bufferView',
    'accessors.*.bufferView',
    'accessors.*.sparse.indices!.bufferView!',
    'accessors.*.sparse.values!.bufferView!',
    'meshes.*.primitives.*.extensions.KHR_draco_mesh_compression.bufferView!',
  ],
  accessors: [
    'meshes.*.primitives.*.attributes.*',
    'meshes.*.primitives.*.indices',
    'meshes.*.primitives.*.targets.*.*',
    'skins.*.inverseBindMatrices',
    'animations.*.samplers.*.input!',
    'animations.*.samplers.*.output!',
    'nodes.*.extensions.EXT_mesh_gpu_instancing.attributes.*',
  ],
};

/** Numbers, and lists of a fixed length, which would otherwise turn into NaN far from their cause. */
const VECTORS: Record<string, number> = {
  'nodes.*.translation': 3,
  'nodes.*.rotation': 4,
  'nodes.*.scale': 3,
  'nodes.*.matrix': 16,
  'extensions.KHR_lights_punctual.lights.*.color': 3,
  'materials.*.emissiveFactor': 3,
  'materials.*.pbrMetallicRoughness.baseColorFactor': 4,
  [`materials.*.${GLOSSY}.diffuseFactor`]: 4,
  [`materials.*.${GLOSSY}.specularFactor`]: 3,
  [`materials.*.${GLOSSY}.glossinessFactor`]: 1,
  ...Object.fromEntries(
    EXTENSIONS.flatMap(([name, { factors }]) =>
      factors.map((factor) => [`materials.*.extensions.${name}.${factor}`, FACTORS[factor].length]),
    ),
  ),
};

/** `see` gets each value at a path. Its place is put into words only on demand, since a file may have very many. */
function visit(root: unknown, path: string, see: (value: unknown, place: () => string) => void): void {
  const steps = path
    .split('.')
    .map((step) => ({ key: step.replace('!', ''), isRequired: step.endsWith('!') }));
  const keys: string[] = [];
  const place = (): string => keys.join('.');
  const descend = (value: unknown): void => {
    if (keys.length === steps.length) return see(value, place);
    const parent = Object(value) as Record<string, unknown>;
    const step = steps[keys.length];
    for (const key of step.key === '*' ? Object.keys(parent) : [step.key]) {
      if (parent[key] !== undefined) {
        keys.push(key);
        descend(parent[key]);
        keys.pop();
      } else if (step.isRequired) throw fault('gltf-damaged', `${place()} has no "${key}"`);
    }
  };
  descend(root);
}

/** Refuses JSON whose parts do not fit together. The reader assumes that they do. */
export function checkReferences(json: GLTF.IGLTF): void {
  const checkIndices = (root: unknown, path: string, list: string, count: number, prefix = ''): void =>
    visit(root, path, (index, place) => {
      if (!Number.isInteger(index) || (index as number) < 0 || (index as number) >= count) {
        throw fault('gltf-bad-reference', prefix + place(), JSON.stringify(index), list, count);
      }
    });
  for (const [list, paths] of Object.entries(REFERENCES)) {
    const count = (json[list as keyof GLTF.IGLTF] as unknown[] | undefined)?.length ?? 0;
    for (const path of paths) checkIndices(json, path, list, count);
  }
  json.animations?.forEach((clip, i) =>
    checkIndices(clip, 'channels.*.sampler!', 'samplers', clip.samplers?.length ?? 0, `animations.${i}.`),
  );
  for (const [path, length] of Object.entries(VECTORS)) {
    visit(json, path, (value, place) => {
      // Some exporters write null for an infinite attenuation distance.
      const list = length > 1 ? value : [value ?? 0];
      if (!Array.isArray(list) || list.length !== length || !list.every(Number.isFinite)) {
        throw fault('gltf-damaged', `${place()} is not ${length > 1 ? `${length} numbers` : 'a number'}`);
      }
    });
  }
}
