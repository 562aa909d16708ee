import { constant, type Gpu } from './gpu.js';

/** GL's names in lower case, such as `linear-mipmap-linear` and `clamp-to-edge`. */
export type Sampling = [magFilter: string, minFilter: string, wrapS: string, wrapT: string];

const MAX_ANISOTROPY = 16;

export const useSampler = (gpu: Gpu, sampling: Sampling, anisotropy = 1): WebGLSampler =>
  gpu.use(`sampler ${sampling} ${anisotropy}`, ({ gl }) => {
    const handle = gl.createSampler();
    // The four parameters have consecutive numbers.
    sampling.forEach((word, k) =>
      gl.samplerParameteri(handle, gl.TEXTURE_MAG_FILTER + k, constant(gl, word)),
    );
    const extension = anisotropy > 1 && gl.getExtension('EXT_texture_filter_anisotropic');
    if (extension)
      gl.samplerParameterf(
        handle,
        extension.TEXTURE_MAX_ANISOTROPY_EXT,
        Math.min(anisotropy, MAX_ANISOTROPY),
      );
    return { handle, dispose: () => gl.deleteSampler(handle) };
  }).handle;
