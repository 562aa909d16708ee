import { premultiply } from '../assets/premultiply.js';
import type { Gl, Gpu } from '../gl/gpu.js';
import { useSampler } from '../gl/sampler.js';
import { levelCount, useTexture, withUnpacking, type Texture } from '../gl/texture.js';
import { idOf } from '../scene/identity.js';
import type { Material } from '../scene/material.js';
import type { TextureNode } from '../scene/nodes.js';
import { scalar } from '../scene/read.js';
import { wrapsOf, type TextureBinding, type TextureSource } from '../scene/texture.js';
import type { Wrap } from '../scene/values.js';
import type { Frame } from './frame.js';

const GL_WRAPS: Record<Wrap, string> = {
  repeat: 'repeat',
  clamp: 'clamp-to-edge',
  mirror: 'mirrored-repeat',
};

export function samplerOf(gpu: Gpu, node: TextureNode): WebGLSampler {
  const [s, t] = wrapsOf(node);
  return useSampler(
    gpu,
    [node.values.magFilter, node.values.minFilter, GL_WRAPS[s], GL_WRAPS[t]],
    scalar(node, 'anisotropy'),
  );
}

/** How texels are kept on the GPU. */
export interface TexelForm {
  /** The GPU decodes them, so that it filters light. */
  srgb?: boolean;
  /** Filtering then keeps the colour of invisible texels out of the edges. */
  premultiplied?: boolean;
}

/** The sources whose subject puts them on the GPU: live ones, and the images of models. */
export const suppliers = new WeakMap<TextureSource, (frame: Frame, form: TexelForm) => WebGLTexture | null>();

/** Fills the bound texture, with v = 0 at the source's bottom unless it is `topDown`. */
export function uploadSource(gl: Gl, source: TextureSource, { srgb, premultiplied }: TexelForm): void {
  const { flipped, mipmaps, image } = source;
  const levels = mipmaps ?? [premultiplied ? premultiply(image!, srgb) : (flipped ?? image!)];
  const [{ width, height }] = levels;
  // All levels get their room at once. Else making mipmaps moves the whole texture.
  gl.texStorage2D(gl.TEXTURE_2D, levelCount(width, height), srgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, width, height);
  withUnpacking(gl, { flip: !source.topDown, asStored: source.asStored }, () =>
    levels.forEach((pixels, level) =>
      gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
    ),
  );
  if (!mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  flipped?.close();
  source.flipped = undefined;
}

export const useStored = (gpu: Gpu, source: TextureSource, { srgb, premultiplied }: TexelForm): Texture =>
  useTexture(gpu, `texture ${idOf(source)} ${!srgb} ${!premultiplied}`);

export function textureOf(frame: Frame, source: TextureSource, form: TexelForm = {}): WebGLTexture | null {
  const supply = suppliers.get(source);
  return supply
    ? supply(frame, form)
    : useStored(frame.gpu, source, form).update(0, (gl) => uploadSource(gl, source, form));
}

/** The form in which the standard shader reads a texture. */
export function formOf(
  { source, role, srgb = false }: TextureBinding,
  { shading, alphaMode }: Material,
  gamma: boolean,
): TexelForm {
  const isColor = role === 'color' || role === 'emissive' || (role === 'specular' && shading !== 'pbr');
  return {
    srgb: (isColor || srgb) && gamma,
    premultiplied: source.premultiplied ?? (isColor && source.transparent && alphaMode === 'blend'),
  };
}
