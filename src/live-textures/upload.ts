import type { Gpu } from '../gl/gpu.js';
import { useTexture, withUnpacking } from '../gl/texture.js';
import type { TextureSource } from '../scene/texture.js';

/** An element's picture on the GPU: upright, premultiplied and without mipmaps. It throws where the picture is secret. */
export const uploadPicture = (gpu: Gpu, source: TextureSource, picture: TexImageSource): WebGLTexture =>
  useTexture(gpu, source).update(source.version, (gl) =>
    withUnpacking(gl, { flip: true, premultiply: true, asStored: source.asStored }, () =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture),
    ),
  );
