import { MATERIAL_EXTENSIONS } from '../../formats/gltf/material-extensions.js';
import { TRIANGLES } from '../../geometry/geometry.js';
import type { Batch } from '../../scene/batch.js';

/** One of a glTF material's textures. */
export interface Slot {
  name: string;
  /** The way to its parent in the material's JSON. */
  path: string[];
  /** The roles of the textures that go into it. */
  roles: string[];
  /** Those of them whose files glTF reads as gl-scene does. */
  direct: string[];
  /** GLSL for what they come to. Without it, the image is the first texture's. */
  pixel?: string;
  /** What glTF calls the strength of such a texture, where it has one. */
  strength?: string;
}

const PBR = ['pbrMetallicRoughness'];
/** The map of the older specular-glossiness workflow, which few viewers still read. */
const GLOSSY = 'specularGlossinessTexture';

const slot = (name: string, path: string[], role: string, more?: Partial<Slot>): Slot => ({
  name,
  path,
  roles: [role],
  direct: [role],
  ...more,
});

const COLOR = slot('baseColorTexture', PBR, 'color', {
  roles: ['color', 'opacity'],
  pixel: 'vec4(encode(base.rgb),base.a)',
});

const LIT = [
  COLOR,
  slot('normalTexture', [], 'normal', {
    roles: ['normal', 'bump'],
    pixel: 'vec4(n*.5+.5,1)',
    strength: 'scale',
  }),
  slot('occlusionTexture', [], 'occlusion', { strength: 'strength' }),
  slot('emissiveTexture', [], 'emissive', { pixel: 'vec4(encode(emissive),1)' }),
];

const specularSlot = (role: string, more?: Partial<Slot>): Slot =>
  slot('specularColorTexture', ['extensions', 'KHR_materials_specular'], role, more);

export const isLit = ({ geometry, material }: Batch): boolean =>
  material.shading !== 'unlit' && (geometry.mode >= TRIANGLES || !!geometry.normals);

export const hasGlossMap = ({ material }: Batch): boolean =>
  material.shading === 'pbr' && material.textures.some(({ role }) => role === GLOSSY);

/** The slots that a batch's shading can fill. Of two with one name, the later wins. */
export function slotsOf(batch: Batch): Slot[] {
  if (!isLit(batch)) return [COLOR];
  const slots = [...LIT, specularSlot('specular', { pixel: 'vec4(encode(specular),1)' })];
  if (batch.material.shading !== 'pbr') return slots;
  const gloss = 1 - batch.instances.read('roughness', 0)[0];
  return [
    ...slots,
    slot('metallicRoughnessTexture', PBR, 'metal-rough'),
    slot('metallicRoughnessTexture', PBR, GLOSSY, {
      direct: [],
      pixel: `vec4(0,1.-map0.a*${gloss.toFixed(4)},0,1)`,
    }),
    specularSlot(GLOSSY),
    ...Object.entries(MATERIAL_EXTENSIONS).flatMap(([extension, { maps = [] }]) =>
      maps.map((map) =>
        slot(map, ['extensions', extension], map, /Normal/.test(map) ? { strength: 'scale' } : {}),
      ),
    ),
  ];
}
