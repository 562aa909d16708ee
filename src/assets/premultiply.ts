import { toLinear, toSrgb } from '../math/color.js';
import type { StillImage } from '../scene/texture.js';
import { pixelsOf } from './drawing-context.js';

/** An image's colours times their alpha. WebGL would multiply the encoded values, and `srgb` texels need the light multiplied. */
export function premultiply(image: StillImage, srgb?: boolean): ImageData {
  const pixels = pixelsOf(image);
  const { data } = pixels;
  const products: number[] = new Array(1 << 16);
  for (let k = 0; k < data.length; k++) {
    const alpha = data[k | 3];
    if (alpha % 255 && k % 4 < 3)
      data[k] = products[(alpha << 8) | data[k]] ??= srgb
        ? 255 * toSrgb((toLinear(data[k] / 255) * alpha) / 255)
        : (data[k] * alpha) / 255;
  }
  return pixels;
}
