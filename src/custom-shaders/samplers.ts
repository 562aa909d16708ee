import type { Program } from '../gl/program.js';
import { fault, type Fault } from '../problems/fault.js';
import type { Frame } from '../render/frame.js';
import { samplerOf, textureOf } from '../render/textures.js';
import type { Material } from '../scene/material.js';
import { shownInOrder, type SceneNode } from '../scene/node.js';
import { TextureNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';
import { offsetOf, type TextureBinding } from '../scene/texture.js';
import { activeUniforms, type ActiveUniform } from './uniform-types.js';
import type { Wiring } from './wiring.js';

const plain = (name: unknown): string => `${name}`.toLowerCase().replaceAll('_', '');

/** The program's samplers, in the order in which the author declared them. */
export function samplersOf(program: Program, { gpu }: Frame, { uniforms }: Wiring): ActiveUniform[] {
  const place = ({ name }: ActiveUniform): number =>
    uniforms.findIndex((declared) => declared.name === /\w+/.exec(name)![0]);
  return activeUniforms(gpu.gl, program)
    .filter(({ size }) => !size)
    .sort((a, b) => place(a) - place(b) || a.name.localeCompare(b.name));
}

/** A binding whose source may not have come. */
type Slot = Partial<TextureBinding> & Pick<TextureBinding, 'node'>;

/** A texture that is still loading, or failed, keeps its place, so that those after it do not move up. */
function texturesOf(mesh: SceneNode, material: Material): Slot[] {
  const nodes = shownInOrder(mesh.children, TextureNode);
  return nodes.length ? nodes.map((node) => ({ source: node.source, node })) : material.textures;
}

/** `repeat`, `offset` and `origin` of the first texture, which the texture coordinates carry into the shader. */
function uvTransform(binding?: Slot): number[] {
  if (!binding) return [1, 1, 0, 0];
  const [across, up = across] = numbers(binding.node, 'repeat');
  // The shader may draw a pattern of its own from the coordinates, so they start again only seldom.
  const [x, y] = offsetOf(binding.node, 1024);
  // A model's own textures lie as its coordinates expect.
  const flipped = binding.node.parent && binding.node.values.origin === 'top-left';
  return flipped ? [across, -up, x, 1 - y] : [across, up, x, y];
}

/** Gives each sampler the mesh's texture of that name, or else the next one. Returns what is wrong. */
export function bindSamplers(
  program: Program,
  frame: Frame,
  wiring: Wiring,
  mesh: SceneNode,
  material: Material,
): Fault[] {
  const textures = texturesOf(mesh, material);
  const samplers = samplersOf(program, frame, wiring);
  if (program.uniforms.has('glsUvTransform')) program.set('glsUvTransform', uvTransform(textures[0]));
  if (!textures.length && !samplers.length) return [];
  const nameOf = ({ node }: Slot): string => node.values.name as string;
  const isFor = (binding: Slot, name: string): boolean =>
    !!nameOf(binding) && [plain(name), plain(name).replace(/^u/, '')].includes(plain(nameOf(binding)));
  const declared = wiring.uniforms.filter(({ type }) => type.includes('sampler'));
  const spare = textures.filter(
    (binding) => ![...samplers, ...declared].some(({ name }) => isFor(binding, name)),
  );
  const faults = spare.filter(nameOf).map((binding) =>
    fault(
      'shader-texture-name',
      nameOf(binding),
      declared.map(({ name }) => name),
    ),
  );
  // A sampler that the compiler dropped still takes its turn, so that editing `main` does not reorder textures.
  const turns = [...new Set([...declared, ...samplers].map(({ name }) => name))].filter(
    (name) => !textures.some((binding) => isFor(binding, name)),
  );
  for (const { name, key, type, length } of samplers) {
    const binding = textures.find((each) => isFor(each, name)) ?? spare[turns.indexOf(name)];
    const source = binding?.source;
    const usable = type === 'sampler2D' && !length;
    if (!binding || !usable) faults.push(fault('shader-sampler', name, usable));
    if (usable)
      program.setTexture(
        key,
        source ? textureOf(frame, source) : null,
        source && samplerOf(frame.gpu, binding.node),
      );
  }
  return faults;
}
