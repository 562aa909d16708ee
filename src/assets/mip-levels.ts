import type { TextureSource } from '../scene/texture.js';

/** From the full-size level down to the last single texel. */
const LEVEL_COLORS = [
  0xe6194b, 0xf58231, 0xffe119, 0x3cb44b, 0x42d4f4, 0x4363d8, 0x911eb4, 0xf032e6, 0x808080,
];
const SIZE = 2 ** (LEVEL_COLORS.length - 1);

/** A texture with one colour for each mipmap level, which shows the level that each pixel reads. */
export const mipLevels = (): TextureSource => ({
  width: SIZE,
  height: SIZE,
  version: 0,
  mipmaps: LEVEL_COLORS.map((color, level) => {
    const size = SIZE >> level;
    const texel = [color >> 16, (color >> 8) & 255, color & 255, 255];
    return new ImageData(
      new Uint8ClampedArray(size * size * 4).map((_, k) => texel[k % 4]),
      size,
    );
  }),
});
