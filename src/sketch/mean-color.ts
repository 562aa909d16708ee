import { pixelsOf } from '../assets/drawing-context.js';
import type { Geometry } from '../geometry/geometry.js';
import { memo } from '../scene/memo.js';
import type { TextureSource } from '../scene/texture.js';

/** An image is scaled to this many pixels a side. */
const SAMPLES = 16;

const knownColors = memo<number[] | undefined>();

/** The mean of some RGBA colours, from 0 to 1. */
function meanOf(colors: Float32Array | Uint8Array | Uint8ClampedArray): number[] {
  const sum = [0, 0, 0, 0];
  colors.forEach((part, k) => (sum[k % 4] += part));
  return sum.map((part) => (part * 4) / colors.length / (colors instanceof Float32Array ? 1 : 255));
}

export function meanVertexColor(geometry: Geometry): number[] | undefined {
  const { colors, version } = geometry;
  return colors && knownColors(geometry, [version], () => meanOf(colors));
}

/** Of what is not see-through. A live or compressed picture has no image, and so no mean. */
export function meanTexel(source: TextureSource): number[] | undefined {
  const { image } = source;
  if (!image?.width || !image.height) return;
  return knownColors(source, [], () => {
    try {
      const { data } = pixelsOf(image, SAMPLES, SAMPLES);
      const solid = data.filter((_, k) => data[k | 3] > 127);
      return solid.length ? meanOf(solid) : undefined;
    } catch {
      // Its pixels are secret, which the texture reports.
      return undefined;
    }
  });
}
