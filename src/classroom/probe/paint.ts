import { clamp, mix } from '../../math/vectors.js';
import { numbers, scalar } from '../../scene/read.js';
import { wrapsOf, type TextureBinding } from '../../scene/texture.js';
import type { Wrap } from '../../scene/values.js';

let reader: CanvasRenderingContext2D | undefined;

/** r g b a, from 0 to 255, of each pixel in a square of an image or canvas, counted from its top left. */
export function readPixels(source: CanvasImageSource, column: number, row: number, side = 1): number[] {
  reader ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  reader.clearRect(0, 0, side, side);
  reader.drawImage(source, column, row, side, side, 0, 0, side, side);
  return [...reader.getImageData(0, 0, side, side).data];
}

const modulo = (value: number, period: number): number => value - period * Math.floor(value / period);

function wrapTexel(texel: number, size: number, mode: Wrap): number {
  if (mode === 'clamp') return clamp(texel, 0, size - 1);
  if (mode === 'repeat') return modulo(texel, size);
  return size - 0.5 - Math.abs(modulo(texel, 2 * size) - size + 0.5);
}

/** Decoded r g b, and a, of a texture at full size, filtered as when it is magnified. Nothing where it exists only on the GPU. */
function sample(
  binding: TextureBinding,
  [u, v]: number[],
  decode: (part: number) => number,
): number[] | undefined {
  const { node, uvTransform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] } = binding;
  const { source } = binding;
  const { image } = source;
  if (!image) return;
  const [across, up = across] = numbers(node, 'repeat');
  const offset = numbers(node, 'offset');
  const [left, top, wide, high] = numbers(node, 'region') ?? [0, 0, source.width, source.height];
  const [wrapS, wrapT] = wrapsOf(node);
  const t = (b * u + d * v + f) * up + offset[1];
  const x = ((a * u + c * v + e) * across + offset[0]) * wide - 0.5;
  const y = (node.values.origin === 'top-left' ? t : 1 - t) * high - 0.5;
  // The image may be a smaller copy.
  const [scaleX, scaleY] = [image.width / source.width, image.height / source.height];
  const texel = (column: number, row: number): number[] => {
    const [red, green, blue, alpha] = readPixels(
      image,
      Math.floor((left + wrapTexel(column, wide, wrapS)) * scaleX),
      Math.floor((top + wrapTexel(row, high, wrapT)) * scaleY),
    ).map((part) => part / 255);
    return [...[red, green, blue].map((part) => decode(part) * alpha), alpha];
  };
  const straight = (premultiplied: number[]): number[] =>
    premultiplied.map((part, k) => (k < 3 ? part / (premultiplied[3] || 1) : part));
  if (node.values.magFilter === 'nearest') return straight(texel(Math.round(x), Math.round(y)));
  const [column, row] = [x, y].map(Math.floor);
  const [upper, lower] = [row, row + 1].map((each) =>
    mix(texel(column, each), texel(column + 1, each), x - column),
  );
  return straight(mix(upper, lower, y - row));
}

/** What a mesh's colour textures multiply its colour by, combined as the shader combines them. */
export function paintAt(
  textures: TextureBinding[],
  uv: number[],
  decode: (part: number) => number,
): number[] {
  let paint = [1, 1, 1];
  for (const [index, binding] of textures.filter(({ role }) => role === 'color').entries()) {
    const texel = sample(binding, uv, decode) ?? [1, 1, 1, 1];
    const color = texel.slice(0, 3);
    const opacity = scalar(binding.node, 'opacity');
    const { blend } = binding.node.values;
    if (blend === 'over') paint = mix(paint, color, texel[3] * opacity);
    else if (blend === 'add' && index) paint = paint.map((part, k) => part + color[k] * texel[3] * opacity);
    else paint = paint.map((part, k) => part * (1 + (color[k] - 1) * opacity));
  }
  return paint;
}
