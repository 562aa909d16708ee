import { fault, type Fault } from '../problems/fault.js';
import { USES_RANDOM, type Numeric } from '../values/value.js';
import { SceneNode, shownInOrder } from './node.js';
import { isSet } from './read.js';
import { idOf } from './shared.js';

export const MAX_TEXTURES = 12;

/** An image that can be uploaded. Scene data names it by key. */
export interface Picture {
  source?: TexImageSource;
  /** A decoded copy of `source`, bottom row first. It is used up by the first upload. */
  flipped?: ImageBitmap;
  width: number;
  height: number;
  /** Raised when the pixels change. */
  version: number;
  /** Whether it may have alpha below 1. */
  translucent?: boolean;
  /** Set where the first row ends up at v = 0, as with an `ImageBitmap`, which WebGL does not flip. */
  topDown?: boolean;
  /** What is wrong with it, though it can be drawn. */
  warning?: Fault;
  /** Fills the bound texture, mipmaps included, in place of `source`. */
  upload?: (gl: WebGL2RenderingContext) => void;
  /** A premultiplied texture that is already on the GPU, in place of an upload. */
  texture?: () => WebGLTexture | undefined;
}

/** One texture on a material. */
export interface Layer {
  picture: string;
  role: string;
  /** Holds the values of a `<gl-texture>`. Those that move with time are read at each draw. */
  node: SceneNode;
  /** From a model: a b c d e f, applied to texture coordinates before `repeat` and `offset`. */
  uvTransform?: number[];
  uvSet?: number;
}

/** The state that meshes must share to be drawn together. Colours are not in it: each row has its own. */
export interface Material {
  shading: string;
  side?: string;
  /** `normal`, `add` or `multiply`, or two GL factors. */
  blend: string[];
  normalMatrix: string;
  depthTest: boolean;
  perspectiveCorrect: boolean;
  terms: string[];
  shadow: boolean;
  layers: Layer[];
  /** `opaque`, `mask` or `blend` from a model; `holes` from a shader. Otherwise opacity and textures decide. */
  alpha?: string;
  alphaCutoff?: number;
  /** Front faces run the other way. */
  clockwise?: boolean;
  /** What features add, by feature name. Meshes are drawn together only if these are the same objects. */
  extras?: Record<string, object>;
}

const valueKey = (node: SceneNode, value: unknown): unknown => {
  const uses = (value as Numeric | undefined)?.uses;
  return uses ? `#${idOf(uses & USES_RANDOM ? node : (value as object))}` : `${value}`;
};

function layerKey({ node, ...layer }: Layer): unknown {
  return [layer, Object.entries(node.values).map(([name, value]) => name + valueKey(node, value))];
}

/** Equal for materials that can be drawn together. */
export function materialKey({ layers, extras, ...state }: Material): string {
  let key = Object.values(state).join('|');
  if (layers.length) key += JSON.stringify(layers.map(layerKey));
  for (const name in extras) key += name + idOf(extras[name]);
  return key;
}

/** A quick test that may say no for materials with equal keys. */
export function isSameMaterial(a: Material, b: Material): boolean {
  for (const name in a) if (a[name as 'side'] !== b[name as 'side']) return false;
  for (const name in b) if (!(name in a)) return false;
  return true;
}

/** A batch outlives the tag that it was made for, so it keeps a copy of the texture's values. */
function layerOf(texture: SceneNode): Layer {
  const node = new SceneNode('texture', Object.getPrototypeOf(texture.values));
  Object.assign(node.values, texture.values);
  node.content = texture.content;
  node.timed = texture.timed;
  node.seed = texture.content!.seedOf(texture);
  return { picture: texture.picture!, role: texture.values.as as string, node };
}

function layersOf(mesh: SceneNode): Layer[] {
  const textures = shownInOrder(mesh.children, 'texture');
  if (textures.length > MAX_TEXTURES)
    mesh.content!.flag(mesh, 'textures', fault('limit', MAX_TEXTURES, 'textures on a mesh'));
  return textures
    .slice(0, MAX_TEXTURES)
    .filter((texture) => texture.picture)
    .map(layerOf);
}

const NO_LAYERS: Layer[] = [];

export function materialOf(mesh: SceneNode): Material {
  const { shading, side, normalMatrix, depthTest, perspectiveCorrect, terms, shadow } = mesh.values;
  let blend = mesh.values.blend as string[];
  if (
    isSet(mesh, 'blend') &&
    (blend.some((word) => /normal|add|multiply/.test(word) !== (blend.length === 1)) || !blend.length)
  ) {
    mesh.content!.flag(mesh, 'blend fit', fault('bad-blend'));
    blend = ['normal'];
  }
  const layers = mesh.children ? layersOf(mesh) : NO_LAYERS;
  return {
    shading,
    side,
    blend,
    normalMatrix,
    depthTest,
    perspectiveCorrect,
    terms,
    shadow,
    layers,
  } as Material;
}
