import type { Program } from '../gl/program.js';
import type { Material } from '../scene/material.js';
import { numbers, scalar } from '../scene/read.js';
import { offsetOf, type TextureBinding } from '../scene/texture.js';
import type { Frame } from './frame.js';
import { formOf, samplerOf, textureOf, type TexelForm } from './textures.js';

// Sets the uniforms that `texture-code.ts` declares.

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

/** Those of each texture's two uniforms. A name that is put together anew is slow to look up. */
const uniformNames: string[][] = [];

export function bindTextures(program: Program, material: Material, frame: Frame): void {
  material.textures.forEach((binding, index) => {
    const [map, placement] = (uniformNames[index] ??= [`uMap${index}`, `uPlacement${index}`]);
    if (!program.uniforms.has(map) && !program.uniforms.has(placement)) return;
    const form = formOf(binding, material, frame.scene.gamma);
    program.setTexture(map, textureOf(frame, binding.source, form), samplerOf(frame.gpu, binding.node));
    program.set(placement, placementOf(binding, form));
  });
}
