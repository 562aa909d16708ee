import { fault, type Fault } from '../problems/fault.js';
import { USES_RANDOM, usesOf } from '../values/value.js';
import { idOf } from './identity.js';
import { shownInOrder } from './node.js';
import { TextureNode, type MeshNode } from './nodes.js';
import { isSet, numbers } from './read.js';
import type { TextureRole, Wrap } from './values.js';

/** Of WebGL's 16 units, the environment and the shadows take one each, and peeling two. */
const MAX_TEXTURES = 12;

/** Glass needs one more unit, for what is behind it. */
export const roomForTextures = (mesh: MeshNode, isGlass?: boolean): number =>
  MAX_TEXTURES - +(isGlass || isSet(mesh, 'transmission'));

/** The maps of glTF's extensions go by their names there. */
export type MapRole = TextureRole | `${string}Texture`;

export type StillImage = HTMLImageElement | HTMLCanvasElement | ImageBitmap;

/** The pixels of a texture. A subject may supply them in its own way; see `render/textures.ts`. */
export interface TextureSource {
  width: number;
  height: number;
  /** Raised when the pixels change. */
  version: number;
  image?: StillImage;
  /** A decoded copy of `image`, bottom row first. It is used up by the first upload. */
  flipped?: ImageBitmap;
  /** Every level, from the largest down. */
  mipmaps?: ImageData[];
  /** Whether it may have alpha below 1. */
  transparent?: boolean;
  /** Whether its colours are multiplied by alpha, where the renderer has no choice. */
  premultiplied?: boolean;
  /** Set where the first row ends up at v = 0, as with an `ImageBitmap`, which WebGL does not flip. */
  topDown?: boolean;
  /** Set where the file's numbers count as they are, whatever colour profile it has. */
  asStored?: boolean;
  /** Its file, where that may have more frames than this first one. */
  frames?: Blob;
  /** The PNG or JPEG file of a model's image, which a saved GLB takes as it is. */
  file?: Blob;
  /** What is wrong with it, though it can be drawn. */
  warning?: Fault;
}

/** One texture on a material. */
export interface TextureBinding {
  source: TextureSource;
  role: MapRole;
  /** Holds the values of a `<gl-texture>`. Those that move with time are read at each draw. */
  node: TextureNode;
  /** Set where that node is the `ownCopy` of a tag's, so that its numbers change in place. */
  isOwn?: boolean;
  /** From a model: a b c d e f, applied to texture coordinates before `repeat` and `offset`. */
  uvTransform?: number[];
  /** Set where a clip changes `uvTransform` and the node's `opacity` in place. */
  moves?: boolean;
  uvSet?: number;
  /** Set on an extension's map that holds a colour. */
  srgb?: boolean;
  /** The number of an earlier binding, through whose unit it is read. */
  unitOf?: number;
}

export function wrapsOf({ values }: TextureNode): Wrap[] {
  const [s = 'repeat', t = s] = values.wrap;
  return [s, t];
}

/** Its `offset` less whole periods, where it repeats. A 32-bit float cannot hold the fraction of a large one. */
export function offsetOf(node: TextureNode, period = 2): number[] {
  const wraps = wrapsOf(node);
  return numbers(node, 'offset').map((part, k) => (wraps[k] === 'clamp' ? part : part % period));
}

/** Whether its coordinates are neither turned nor mirrored against a model's. */
export const isUpright = ({ uvTransform: [a, b, c, d] = [] }: TextureBinding): boolean =>
  a > 0 && d > 0 && !b && !c;

/** Equal for bindings that look the same at all times. */
export function bindingKey(binding: TextureBinding): string {
  const { source, role, node, isOwn, uvTransform, moves, uvSet } = binding;
  if (moves) return `${idOf(source)} ${idOf(uvTransform!)} ${isUpright(binding)}`;
  const valueKey = (value: unknown): string => {
    const uses = usesOf(value);
    return uses ? `#${idOf(uses & USES_RANDOM ? node : (value as object))}` : `${value}`;
  };
  const values = Object.entries(node.values).map(([name, value]) => name + valueKey(value));
  return `${idOf(source)} ${role} ${uvTransform} ${uvSet} ${isOwn ? idOf(node) : JSON.stringify(values)}`;
}

/** A batch outlives the tag that it was made for, so it keeps a copy of the texture's values. */
function bindingOf(texture: TextureNode): TextureBinding {
  const node = texture.ownCopy ?? new TextureNode(Object.getPrototypeOf(texture.values));
  Object.assign(node.values, texture.values);
  node.scene = texture.scene;
  node.timed = texture.timed;
  node.seed = texture.scene!.seedOf(texture);
  return { source: texture.source!, role: texture.values.as, node, isOwn: node === texture.ownCopy };
}

/** The textures of a mesh that have loaded. */
export function bindingsOf(mesh: MeshNode): TextureBinding[] {
  const textures = shownInOrder(mesh.children, TextureNode);
  const room = roomForTextures(mesh);
  if (textures.length > room) mesh.flag('textures', fault('limit', room, 'textures on a mesh'));
  return textures
    .slice(0, room)
    .filter((texture) => texture.source)
    .map(bindingOf);
}
