import type { Side } from '../geometry/geometry.js';
import type { NormalRule } from '../math/matrices.js';
import { fault } from '../problems/fault.js';
import type { Clip } from './clip.js';
import { keyOf } from './identity.js';
import type { GroupNode, MeshNode } from './nodes.js';
import { isSet } from './read.js';
import { bindingKey, bindingsOf, type TextureBinding } from './texture.js';
import type { LightingTerm, Shading } from './values.js';

/**
 * What alpha does. `opaque` ignores it, `mask` drops the pixels below the cutoff, and `blend` composites by it.
 * `fade` masks by the texture's alpha, and composites what is left by the instance's.
 */
export type AlphaMode = 'opaque' | 'mask' | 'fade' | 'blend';

export type BlendMode = 'normal' | 'add' | 'multiply';
/** A mode, or GL's source and destination factors. */
export type Blend = BlendMode | [source: string, destination: string];

/** The live numbers of a pose that bend one primitive. */
export interface Deformation {
  /** Sixteen numbers a joint. */
  joints?: Float32Array;
  weights?: Float32Array;
  /** Counts the times that the numbers have changed. */
  pose: { version: number };
}

/** An author's program, in place of the standard one. */
export interface CustomShader {
  /** What its alpha can be: always 1, no lower than the mesh's colour and textures make it, or anything. */
  readonly alpha: 'one' | 'mesh' | 'any';
  /** Whether it has a vertex stage of its own. */
  readonly movesVertices: boolean;
}

/** The attributes that cost a mesh nothing unless it sets them. */
const TAG_FACTORS = ['clearcoat', 'ior', 'transmission'] as const;
export type TagFactor = (typeof TAG_FACTORS)[number];

/** The state that primitives must share to be drawn together. Colours are not in it: each instance has its own. */
export interface Material {
  shading: Shading;
  terms: LightingTerm[];
  side: Side;
  /** Whether front faces run the other way. */
  clockwise: boolean;
  blend: Blend;
  alphaMode: AlphaMode;
  alphaCutoff: number;
  normalMatrix: NormalRule;
  depthTest: boolean;
  perspectiveCorrect: boolean;
  castsShadow: boolean;
  textures: TextureBinding[];
  /** The numbers of its file's extensions, by their names in glTF. They are read at each draw. */
  factors: Record<string, number[] | undefined> | undefined;
  /** Those that the tag sets, and that each instance has its own of. */
  ownFactors: TagFactor[];
  /** For a volume: the scale that its file gives it, without the tag's. */
  nodeScale: number;
  /** Darkens toward the outline, which gives an unlit mark its form. */
  darkRim: boolean;
  /** Draws lines as GL's own thin ones, which take a quarter of the vertices. */
  hairlines: boolean;
  deformation: Deformation | undefined;
  customShader: CustomShader | undefined;
  /** The group in whose space the instances are kept. */
  parentSpace: GroupNode | undefined;
  clip: Clip | undefined;
}

/** Equal for materials that can be drawn together. */
export const materialKey = (material: Material): string =>
  keyOf({ ...material, textures: material.textures.map(bindingKey) });

/** A quick test that may say no for materials with equal keys. */
export function isSameMaterial(a: Material, b: Material): boolean {
  for (const name in a) if (a[name as keyof Material] !== b[name as keyof Material]) return false;
  return true;
}

export const usesAlpha = ({ alphaMode }: Material): boolean => alphaMode === 'blend' || alphaMode === 'fade';

/** Whether its textures or its shader can lower alpha from pixel to pixel. */
export function hasPixelAlpha(material: Material): boolean {
  const { textures, customShader } = material;
  const first = textures.find(({ role }) => role === 'color');
  const lowersAlpha = (binding: TextureBinding): boolean =>
    binding.role === 'opacity' ||
    (binding.role === 'color' &&
      !!binding.source.transparent &&
      (binding === first || binding.node.values.blend === 'multiply'));
  return usesAlpha(material) && (customShader?.alpha === 'any' || textures.some(lowersAlpha));
}

/** Glass takes the place of what is behind it, which leaves no room for another way to blend. */
export const transmits = ({
  shading,
  ownFactors,
  factors,
  blend,
  depthTest,
  customShader,
}: Material): boolean =>
  (ownFactors.includes('transmission') || !!factors?.transmissionFactor) &&
  shading === 'pbr' &&
  blend === 'normal' &&
  depthTest &&
  !customShader;

export const withCustomShader = (material: Material, customShader: CustomShader): Material => ({
  ...material,
  alphaMode: customShader.alpha === 'one' ? 'opaque' : 'blend',
  customShader,
});

const isBlendMode = (word: string): word is BlendMode =>
  word === 'normal' || word === 'add' || word === 'multiply';

function blendOf(mesh: MeshNode): Blend {
  const words = mesh.values.blend;
  if (words.length === 1 && isBlendMode(words[0])) return words[0];
  if (words.length === 2 && !words.some(isBlendMode)) return words as Blend;
  mesh.flag('blend fit', fault('bad-blend'));
  return 'normal';
}

const NO_TEXTURES: TextureBinding[] = [];
const NO_FACTORS: TagFactor[] = [];

export function ownFactorsOf(mesh: MeshNode): TagFactor[] {
  const names = TAG_FACTORS.filter((name) => isSet(mesh, name));
  return names.length ? names : NO_FACTORS;
}

/** The material that a mesh's attributes and textures ask for. Its geometry's source may change it. */
export function materialOf(mesh: MeshNode): Material {
  const { shading, terms, side, normalMatrix, depthTest, perspectiveCorrect, shadow } = mesh.values;
  return {
    shading,
    terms,
    side: side ?? 'both',
    clockwise: false,
    blend: blendOf(mesh),
    alphaMode: 'blend',
    alphaCutoff: 0,
    normalMatrix,
    depthTest,
    perspectiveCorrect,
    castsShadow: shadow,
    textures: mesh.children ? bindingsOf(mesh) : NO_TEXTURES,
    factors: undefined,
    ownFactors: ownFactorsOf(mesh),
    nodeScale: 1,
    darkRim: false,
    hairlines: false,
    deformation: undefined,
    customShader: undefined,
    parentSpace: undefined,
    clip: undefined,
  };
}
