import { topologyOf, type Topology } from '../geometry/geometry.js';
import type { Batch } from '../scene/batch.js';
import { hasOwnLights } from '../scene/lights.js';
import type { BlendMode, Material } from '../scene/material.js';
import { isSet } from '../scene/read.js';
import { isUpright, wrapsOf, type MapRole, type TextureBinding } from '../scene/texture.js';
import type { Shading, TextureValues, ToneMapping, Wrap } from '../scene/values.js';
import type { Frame } from './frame.js';
import { lightKind, type LightKind } from './lighting.js';
import type { ChunkMaker, GlassPass, ImageLight, LayerMaker } from './slots.js';

// Shader code is made from these two records alone, and a program's key from the same. So the key cannot miss
// anything that the code depends on.

/** What a pass puts into the code of all its programs. */
export interface PassTraits {
  depthOnly: boolean;
  unlayered: boolean;
  inSlabs: boolean;
  gamma: boolean;
  lights: LightKind[];
  ownLights: boolean;
  /** Whether a chunk of the pass dims lights from pixel to pixel. */
  shadowed: boolean;
  toneMapping: ToneMapping | undefined;
  exposed: boolean;
  foggy: boolean;
  imageLight: ImageLight | null | undefined;
  /** The makers of chunks that have loaded. */
  pbr: ChunkMaker | undefined;
  layers: LayerMaker | undefined;
  glass: GlassPass | undefined;
  environment: ChunkMaker | undefined;
}

export interface TextureTraits {
  role: MapRole;
  unitOf: number | undefined;
  uvSet: number;
  blend: TextureValues['blend'];
  /** The wrapping in s and t, where it is cut from an atlas. */
  regionWraps: Wrap[] | undefined;
  /** Whether it is a file of a model, or a tag's texture on one. */
  onModel: boolean;
  fromTop: boolean;
  /** Whether its coordinates are neither turned nor mirrored against a model's. */
  upright: boolean;
  /** Whether its alpha says where it has holes. A live source's alpha may be all ones. */
  hasHoles: boolean;
  pattern: TextureValues['pattern'] | undefined;
}

/** What a batch puts into the code of its program. */
export interface SurfaceTraits extends Pick<
  Material,
  | 'shading'
  | 'terms'
  | 'alphaMode'
  | 'normalMatrix'
  | 'perspectiveCorrect'
  | 'darkRim'
  | 'hairlines'
  | 'ownFactors'
> {
  topology: Topology;
  /** Which arrays the geometry has. */
  normals: boolean;
  uvs: boolean;
  uvs2: boolean;
  colors: boolean;
  tangents: boolean;
  /** Whether it shows a colour in this pass, as opposed to a quantity or nothing. */
  colored: boolean;
  /** Whether lights have a say in that colour. */
  lit: boolean;
  /** Whether the normal comes from the vertices, and not from the triangle's own plane. */
  smooth: boolean;
  showsBack: boolean;
  glass: boolean;
  /** Whether it has normals, and is more than one quad. */
  mayCurve: boolean;
  blend: BlendMode | undefined;
  textures: TextureTraits[];
  /** The names of those that its file gives. */
  factors: string[];
}

const QUANTITIES = new Set<Shading>(['normals', 'uv', 'depth']);

export function passTraits(frame: Frame): PassTraits {
  const { scene, lights, chunks, environment, subjects } = frame;
  const { root } = scene;
  return {
    depthOnly: !!frame.depthOnly,
    unlayered: !!frame.unlayered,
    inSlabs: !!frame.inSlabs,
    gamma: scene.gamma,
    lights: lights.map(lightKind),
    ownLights: hasOwnLights(scene),
    shadowed: chunks.some((chunk) => chunk.light),
    toneMapping: root?.values.toneMapping ?? undefined,
    exposed: !!root && isSet(root, 'exposure'),
    foggy: !!root?.values.fog && !frame.unfogged,
    imageLight: environment?.light,
    pbr: subjects.pbr,
    layers: subjects.layers,
    glass: subjects.glass,
    environment: subjects.environment,
  };
}

function textureTraits(binding: TextureBinding): TextureTraits {
  const { role, unitOf, uvSet = 0, uvTransform, node, source } = binding;
  const { blend, region, origin, pattern, src } = node.values;
  return {
    role,
    unitOf,
    uvSet,
    blend,
    regionWraps: region ? wrapsOf(node) : undefined,
    onModel: !!uvTransform,
    fromTop: origin === 'top-left',
    upright: isUpright(binding),
    hasHoles: role === 'opacity' && !!source.transparent && !src?.startsWith('#'),
    pattern: role === 'normal' && !src ? pattern : undefined,
  };
}

export function surfaceTraits(
  { geometry, material, isGlass }: Batch,
  { depthOnly, foggy }: PassTraits,
): SurfaceTraits {
  const { shading, blend } = material;
  const topology = topologyOf(geometry);
  const solid = topology === 'triangles';
  const normals = !!geometry.normals;
  const colored = !depthOnly && !QUANTITIES.has(shading);
  return {
    shading,
    terms: material.terms,
    alphaMode: material.alphaMode,
    normalMatrix: material.normalMatrix,
    perspectiveCorrect: material.perspectiveCorrect,
    darkRim: material.darkRim,
    hairlines: material.hairlines,
    ownFactors: material.ownFactors,
    topology,
    normals,
    uvs: !!geometry.uvs,
    uvs2: !!geometry.uvs2,
    colors: !!geometry.colors,
    tangents: !!geometry.tangents,
    colored,
    // Lines and points are lit only where they have normals.
    lit: colored && shading !== 'unlit' && (solid || normals),
    smooth: normals && !(solid && shading === 'flat'),
    showsBack: solid && material.side !== 'front',
    glass: isGlass,
    mayCurve: normals && geometry.positions.length > 12,
    // Only fog has code for it.
    blend: foggy && !Array.isArray(blend) ? blend : undefined,
    textures: material.textures.map(textureTraits),
    factors: Object.keys(material.factors ?? {}),
  };
}
