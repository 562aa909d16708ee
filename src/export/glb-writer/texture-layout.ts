import { invert, multiply } from 'gl-matrix/esm/mat2d.js';
import type { Geometry } from '../../geometry/geometry.js';
import { clamp } from '../../math/vectors.js';
import { numbers } from '../../scene/read.js';
import { offsetOf, wrapsOf, type TextureBinding } from '../../scene/texture.js';
import type { Wrap } from '../../scene/values.js';

/** a b c d e f, for u' = a u + c v + e and v' = b u + d v + f. */
export type Affine = number[];

/** How one image stands for some textures. */
export interface Layout {
  /** From a mesh's texture coordinates to the image's, which count from its top left. */
  toImage: Affine;
  wraps: Wrap[];
  width: number;
  height: number;
  /** Whether it is one tile of each texture, and not all that lies on the mesh. */
  isTile: boolean;
}

export const FLIP_V: Affine = [1, 0, 0, -1, 0, 1];
const MAX_SIDE = 4096;
/** The renderer keeps more than a pixel away from a region's edges, which must be less than half a texel. */
const REGION_ZOOM = 4;

export const after = (second: Affine, first: Affine): Affine => multiply([], second, first) as Affine;

function toImageOf({ node, uvTransform = [1, 0, 0, 1, 0, 0] }: TextureBinding): Affine {
  const [across, up = across] = numbers(node, 'repeat');
  const placed = after([across, 0, 0, up, ...offsetOf(node)], uvTransform);
  return node.values.origin === 'top-left' ? placed : after(FLIP_V, placed);
}

function sizeOf({ node, source }: TextureBinding): number[] {
  const region = numbers(node, 'region');
  return region?.slice(2).map((side) => Math.abs(side) * REGION_ZOOM) ?? [source.width, source.height];
}

const largest = (sizes: number[][]) => {
  const [width, height] = [0, 1].map((k) =>
    clamp(Math.round(Math.max(...sizes.map((size) => size[k]))), 1, MAX_SIDE),
  );
  return { width, height };
};

/** The least u or v, and how far the rest reach from it. */
function spanOf(uvs: Float32Array, axis: number): number[] {
  let [least, most] = [Infinity, -Infinity];
  for (let at = axis; at < uvs.length; at += 2) {
    if (uvs[at] < least) least = uvs[at];
    if (uvs[at] > most) most = uvs[at];
  }
  return Number.isFinite(most - least) ? [least, most - least || 1] : [0, 1];
}

/** Textures that lie alike make a tile. Any others are painted over all of the mesh's coordinates. */
export function layoutOf(textures: TextureBinding[], geometry: Geometry): Layout {
  const [first] = textures;
  const toImages = textures.map(toImageOf);
  const places = new Set(textures.map(({ node }, k) => `${toImages[k]} ${wrapsOf(node)}`));
  if (places.size === 1 && invert([], toImages[0]))
    return {
      toImage: toImages[0],
      wraps: wrapsOf(first.node),
      isTile: true,
      ...largest(textures.map(sizeOf)),
    };
  const [[left, wide], [bottom, high]] = [0, 1].map((k) =>
    spanOf((first.uvSet ? geometry.uvs2 : geometry.uvs)!, k),
  );
  const sizes = textures.map((texture, k) => {
    const [a, b, c, d] = toImages[k];
    const [width, height] = sizeOf(texture);
    return [Math.hypot(a * width, b * height) * wide, Math.hypot(c * width, d * height) * high];
  });
  const toImage = after(FLIP_V, [1 / wide, 0, 0, 1 / high, -left / wide, -bottom / high]);
  return { toImage, wraps: ['clamp', 'clamp'], isTile: false, ...largest(sizes) };
}

/** The mesh's coordinates at the image's bottom left, bottom right, top left and top right. */
export function cornersOf({ toImage }: Layout): number[] {
  const [a, b, c, d, e, f] = invert([], toImage) as Affine;
  return [0, 1, 2, 3].flatMap((corner) => {
    const [u, v] = [corner % 2, +(corner < 2)];
    return [a * u + c * v + e, b * u + d * v + f];
  });
}

/** As KHR_texture_transform has it, unless it changes nothing. */
export function transformOf([a, b, c, d, e, f]: Affine): object | undefined {
  if ([a - 1, b, c, d - 1, e, f].every((change) => Math.abs(change) < 1e-7)) return;
  const rotation = b || c ? Math.atan2(-b, a) : 0;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return { offset: [e, f], rotation, scale: [a * cos - b * sin, c * sin + d * cos] };
}
