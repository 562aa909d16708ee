import type { BlockFormat, BlockImage, TextureSupport } from '../formats/shared/model.js';
import type { Gl } from '../gl/gpu.js';
import { suppliers, useStored } from '../render/textures.js';
import type { TextureSource } from '../scene/texture.js';
import { maxTextureSize, stageGpu } from '../stage/loop.js';

// Images that stay compressed on the GPU.

const ETC = ['WEBGL_compressed_texture_etc'];
const S3TC = ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'];

/** The extensions that each format needs, and GL's numbers for it. ETC2 reads ETC1's blocks, and has an sRGB form. */
const GL_FORMATS: Record<BlockFormat, { extensions: string[]; plain: number; srgb: number }> = {
  bc7: { extensions: ['EXT_texture_compression_bptc'], plain: 0x8e8c, srgb: 0x8e8d },
  astc: { extensions: ['WEBGL_compressed_texture_astc'], plain: 0x93b0, srgb: 0x93d0 },
  etc1: { extensions: ETC, plain: 0x9274, srgb: 0x9275 },
  etc2: { extensions: ETC, plain: 0x9278, srgb: 0x9279 },
  bc1: { extensions: S3TC, plain: 0x83f0, srgb: 0x8c4c },
  bc3: { extensions: S3TC, plain: 0x83f3, srgb: 0x8c4f },
};

const enable = (gl: Gl, format: BlockFormat): boolean =>
  GL_FORMATS[format].extensions.every((name) => gl.getExtension(name));

export function textureSupport(): TextureSupport {
  const gl = stageGpu()?.gl;
  const formats = (Object.keys(GL_FORMATS) as BlockFormat[]).filter((format) => gl && enable(gl, format));
  return { formats, maxSize: maxTextureSize() };
}

/** The image without its levels above a limit, as far as what is left starts with whole blocks. */
export function fitBlocks(image: BlockImage, limit: number): BlockImage {
  const { width, height, levels } = image;
  const canHalve = levels.length > 1 && width % 8 === 0 && height % 8 === 0;
  if (Math.max(width, height) <= limit || !canHalve) return image;
  return fitBlocks({ ...image, width: width / 2, height: height / 2, levels: levels.slice(1) }, limit);
}

export function blockSource(
  { format, width, height, levels }: BlockImage,
  transparent: boolean,
): TextureSource {
  const source: TextureSource = {
    width,
    height,
    version: 0,
    topDown: true,
    transparent,
    premultiplied: false,
  };
  suppliers.set(source, ({ gpu }, form) =>
    useStored(gpu, source, form).update(0, (gl) => {
      const glFormat = GL_FORMATS[format][form.srgb ? 'srgb' : 'plain'];
      // After a loss, this is another context.
      enable(gl, format);
      gl.texStorage2D(gl.TEXTURE_2D, levels.length, glFormat, width, height);
      levels.forEach((data, level) => {
        const [wide, high] = [width, height].map((side) => Math.max(1, side >> level));
        gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, wide, high, glFormat, data);
      });
    }),
  );
  return source;
}
