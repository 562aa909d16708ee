import { premultiply } from '../assets/premultiply.js';
import type { Gl, Gpu } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import { useSampler } from '../gl/sampler.js';
import { levelCount, useTexture, type Texture } from '../gl/texture.js';
import { idOf } from '../scene/identity.js';
import type { Material } from '../scene/material.js';
import type { TextureNode } from '../scene/nodes.js';
import { numbers, scalar } from '../scene/read.js';
import { offsetOf, wrapsOf, type TextureBinding, type TextureSource } from '../scene/texture.js';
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
  const store = (on: boolean): void => {
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, on && !source.topDown);
    gl.pixelStorei(
      gl.UNPACK_COLORSPACE_CONVERSION_WEBGL,
      on && source.asStored ? gl.NONE : gl.BROWSER_DEFAULT_WEBGL,
    );
  };
  // All levels get their room at once. Else making mipmaps moves the whole texture.
  gl.texStorage2D(gl.TEXTURE_2D, levelCount(width, height), srgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, width, height);
  store(true);
  levels.forEach((pixels, level) =>
    gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
  );
  store(false);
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

/** Where a texture lies on the surface and in its image, as the four columns of `uPlacement`. */
function placementOf(binding: TextureBinding, { premultiplied = false }: TexelForm): number[] {
  const { node, source, uvTransform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] } = binding;
  const { width, height, topDown } = source;
  const [across, up = across] = numbers(node, 'repeat');
  const [x, y] = offsetOf(node);
  const [left, top, wide, high] = numbers(node, 'region') ?? [0, 0, width, height];
  const fromTop = node.values.origin === 'top-left';
  const start = (fromTop ? top : top + high) / height;
  // prettier-ignore
  return [
    a * across, b * up, c * across, d * up,
    e * across + x, f * up + y, scalar(node, 'opacity'), +premultiplied,
    left / width, topDown ? start : 1 - start, wide / width, (fromTop === !topDown ? -high : high) / height,
    0.5 / wide, 0.5 / high, 0, 0,
  ];
}

export function bindTextures(program: Program, material: Material, frame: Frame): void {
  material.textures.forEach((binding, index) => {
    if (!program.uniforms.has(`uMap${index}`) && !program.uniforms.has(`uPlacement${index}`)) return;
    const form = formOf(binding, material, frame.scene.gamma);
    program.setTexture(
      `uMap${index}`,
      textureOf(frame, binding.source, form),
      samplerOf(frame.gpu, binding.node),
    );
    program.set(`uPlacement${index}`, placementOf(binding, form));
  });
}
