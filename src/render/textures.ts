import type { Gl, Gpu } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import { useSampler } from '../gl/sampler.js';
import { levelCount, useTexture } from '../gl/texture.js';
import { idOf } from '../scene/identity.js';
import { usesAlpha, type Material } from '../scene/material.js';
import type { TextureNode } from '../scene/nodes.js';
import { numbers, scalar } from '../scene/read.js';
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

function uploadImage(gl: Gl, source: TextureSource, premultiply: boolean): void {
  const { flipped } = source;
  const image = flipped ?? source.image!;
  const store = (on: boolean): void => {
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, on);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, on && premultiply);
  };
  store(true);
  try {
    // A bitmap never changes, so all levels get their room at once. Else making mipmaps moves the whole texture.
    if (image instanceof ImageBitmap) {
      const { width, height } = image;
      gl.texStorage2D(gl.TEXTURE_2D, levelCount(width, height), gl.RGBA8, width, height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
    } else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  } finally {
    store(false);
  }
  gl.generateMipmap(gl.TEXTURE_2D);
  flipped?.close();
  source.flipped = undefined;
}

/** A source's pixels on the GPU, with v = 0 at their bottom unless it is `topDown`. */
export const uploadedTexture = (gpu: Gpu, source: TextureSource, premultiply = false): WebGLTexture =>
  useTexture(gpu, `texture ${idOf(source)} ${premultiply}`).update(source.version, (gl) => {
    if (!source.mipmaps) return uploadImage(gl, source, premultiply);
    source.mipmaps.forEach((pixels, level) =>
      gl.texImage2D(gl.TEXTURE_2D, level, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
    );
  });

const isLive = ({ image, mipmaps }: TextureSource): boolean => !image && !mipmaps;

export const textureOf = (
  { gpu, subjects }: Frame,
  source: TextureSource,
  premultiply?: boolean,
): WebGLTexture | null =>
  isLive(source)
    ? (subjects.liveTextures!.textureOf(source) ?? null)
    : uploadedTexture(gpu, source, premultiply);

/** Where a texture lies on the surface and in its image, as the four columns of `uPlacement`. */
function placementOf(binding: TextureBinding, premultiplied: boolean): number[] {
  const { node, source, uvTransform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] } = binding;
  const { width, height, topDown } = source;
  const [across, up = across] = numbers(node, 'repeat');
  const [x, y] = numbers(node, 'offset');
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
    if (!program.uniforms.has(`uMap${index}`)) return;
    const { source, role, node } = binding;
    // Filtering premultiplied texels keeps the colour of invisible ones out of the edges.
    const premultiply = !!source.transparent && !source.topDown && role === 'color' && usesAlpha(material);
    program.setTexture(`uMap${index}`, textureOf(frame, source, premultiply), samplerOf(frame.gpu, node));
    program.set(`uPlacement${index}`, placementOf(binding, premultiply || isLive(source)));
  });
}
