import type { Gpu } from '../gl/gpu.js';
import { useTexture } from '../gl/texture.js';
import type { TextureSource } from '../scene/texture.js';

/** An element's picture on the GPU: upright, premultiplied and without mipmaps. It throws where the picture is secret. */
export const uploadPicture = (gpu: Gpu, source: TextureSource, picture: TexImageSource): WebGLTexture =>
  useTexture(gpu, source).update(source.version, (gl) => {
    const store = (on: boolean): void => {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, on);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, on);
      gl.pixelStorei(
        gl.UNPACK_COLORSPACE_CONVERSION_WEBGL,
        on && source.asStored ? gl.NONE : gl.BROWSER_DEFAULT_WEBGL,
      );
    };
    store(true);
    try {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    } finally {
      store(false);
    }
  });
