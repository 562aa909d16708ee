import type { Geometry } from '../../geometry/geometry.js';
import type { Fault } from '../../problems/fault.js';
import type { FactorMapName, MaterialFactors } from './factors.js';
import type { Sampler } from './sampler.js';

/** The most that a model may take, as files and after decompression. */
export const MAX_MODEL_BYTES = 512 * 2 ** 20;

/** What every file format is read into: immutable plain data that can cross from a worker. */
export interface Model {
  /** The default scene's nodes, each after its parent. */
  nodes: ModelNode[];
  clips: Clip[];
  /** The names of the sets of materials that it can be shown in. */
  variants?: string[];
  /** `node` is an index into `nodes`. */
  cameras?: { name: string; node: number }[];
  images: ModelImage[];
  /** What was wrong but left the rest drawable, such as a missing material file. */
  faults: Fault[];
}

export interface ModelNode {
  name: string;
  /** An index into `nodes`, or -1. */
  parent: number;
  translation: number[];
  /** A quaternion. */
  rotation: number[];
  scale: number[];
  /** Stands in for the three above, unless a clip moves the node. */
  matrix?: number[];
  primitives: ModelPrimitive[];
  /** Morph weights at rest. */
  weights?: number[];
  skin?: Skin;
  /** Sixteen numbers for each instance, applied before the node's own transform. */
  instances?: Float32Array;
  light?: ModelLight;
  camera?: ModelCamera;
  /** Set where it and all below it are hidden until a clip shows them. */
  hidden?: boolean;
}

export interface ModelPrimitive {
  geometry: Geometry;
  /** Left out where the file has none, as in STL: the tag's own material applies. */
  material?: ModelMaterial;
  /** By the index of a variant, the material that stands in for its own. */
  variants?: Map<number, ModelMaterial>;
  /** Set where each face has a reversed twin that is its back. */
  oneSided?: boolean;
}

export const CLASSIC_SHADINGS = ['blinn-phong', 'phong', 'gouraud', 'toon', 'normals'] as const;

/** Colours are sRGB-encoded, from 0 to 1, as in attributes. */
export interface ModelMaterial {
  name: string;
  shading: 'pbr' | 'unlit' | (typeof CLASSIC_SHADINGS)[number];
  /** r g b a. */
  color: number[];
  /** May be above 1. */
  emissive: number[];
  specular?: number[];
  shininess?: number;
  /** The width of lines and points, in CSS pixels. */
  size?: number;
  darkRim?: boolean;
  metalness?: number;
  roughness?: number;
  factors?: MaterialFactors;
  /** `auto` lets the opacity and the textures decide, as on a tag. */
  alpha: 'opaque' | 'mask' | 'blend' | 'auto';
  alphaCutoff?: number;
  doubleSided: boolean;
  maps: ModelMap[];
}

export interface ModelMap extends Sampler {
  role:
    | 'color'
    | 'normal'
    | 'bump'
    | 'specular'
    | 'emissive'
    | 'opacity'
    | 'metal-rough'
    | 'occlusion'
    | FactorMapName;
  /** An index into `images`. */
  image: number;
  /** Which corner of the image is at 0 0: the top left in glTF, the bottom left in OBJ. */
  origin: 'top-left' | 'bottom-left';
  uvSet: number;
  /** a b c d e f, for u' = a u + c v + e and v' = b u + d v + f. */
  uvTransform: number[];
  /** The normal scale, the bump multiplier or the occlusion strength. */
  strength: number;
  /** Set on a playing clip's copy: its strength, which like its `uvTransform` changes in place. */
  strengthNow?: [number];
}

/** Either bytes from inside the model, or the name of a side file as the model gives it, with `/` for `\`. */
export interface ModelImage {
  name: string;
  bytes?: Uint8Array;
  mimeType?: string;
  /** In place of `bytes`, for a kind of image that browsers cannot decode: r g b a, from the top row down. */
  pixels?: { width: number; height: number; data: Uint8Array };
  /** In place of either, for one that stays compressed on the GPU. */
  blocks?: BlockImage;
  /** Set where only variants use it. It is then not fetched or transcoded yet. */
  deferred?: { needsMipmaps: boolean };
}

/** The GPUs' formats of 4 × 4 texels that Basis images are turned into. `etc1` and `bc1` have no alpha. */
export type BlockFormat = 'bc7' | 'astc' | 'etc1' | 'etc2' | 'bc1' | 'bc3';

export interface BlockImage {
  format: BlockFormat;
  width: number;
  height: number;
  hasAlpha: boolean;
  /** From the largest down, each from the top row down. */
  levels: Uint8Array[];
}

/** What the device can do with textures. */
export interface TextureSupport {
  formats: BlockFormat[];
  maxSize: number;
}

export interface Skin {
  /** Indices into `nodes`. */
  joints: number[];
  inverseBindMatrices: Float32Array;
}

export interface ModelLight {
  type: 'directional' | 'point' | 'spot';
  color: number[];
  intensity: number;
  range?: number;
  /** Half angles, in radians. */
  innerCone?: number;
  outerCone?: number;
}

export interface ModelCamera {
  orthographic: boolean;
  /** Half of what it sees: for a perspective camera, at a distance of 1. The width is 0 where the file leaves it open. */
  halfWidth: number;
  halfHeight: number;
  near: number;
  far?: number;
}

/** What a clip can change besides nodes. */
export type ModelPart = ModelMaterial | ModelLight | ModelCamera;

/** The glTF that a part is read from. */
export interface PartSource {
  kind: 'material' | 'light' | 'camera';
  definition: object;
  /** What that refers to, of the rest of the file. */
  json: object;
}

export interface Clip {
  name: string;
  duration: number;
  channels: Channel[];
  partChannels: PartChannel[];
}

export interface Keyframes {
  interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  times: Float32Array;
  values: Float32Array;
}

export interface Channel extends Keyframes {
  node: number;
  path: 'translation' | 'rotation' | 'scale' | 'weights' | 'visible';
  /** Set where it moves only this one of the weights. */
  morphTarget?: number;
}

export interface PartChannel extends Keyframes {
  part: ModelPart;
  source: PartSource;
  /** The way from the source's definition to the property, which has `size` numbers. */
  keys: string[];
  size: number;
}

/** Reads a file named by a model, such as an MTL or a glTF buffer. It rejects with a fault. */
export type ReadSideFile = (name: string) => Promise<Uint8Array>;
