import { useProgram } from '../gl/program.js';
import { drawScreen, useScreenProgram } from '../gl/screen.js';
import { fault } from '../problems/fault.js';
import type { Frame } from '../render/frame.js';
import type { PostStep } from '../render/slots.js';
import { shownInOrder, type SceneNode } from '../scene/node.js';
import { ShaderNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';
import { SCREEN_VERTEX } from './assemble.js';
import { compileFault } from './compile-fault.js';
import { samplersOf } from './samplers.js';
import { shaderTags, type ShaderTag } from './tag.js';

const STRAIGHTEN = /* glsl */ `
  uniform sampler2D uPicture;
  void main() {
    vec4 color = texture(uPicture, vUv);
    pixel = vec4(color.rgb / max(color.a, 1e-5), color.a);
  }`;

const effectsOf = new WeakMap<Scene, Set<SceneNode>>();

/** Keeps a tag among its scene's post effects for as long as it is one. */
export function followEffect(tag: ShaderTag): void {
  const { element } = tag;
  let nodes: Set<SceneNode> | undefined;
  element.addController({
    hostUpdated() {
      const { node } = element;
      nodes?.delete(node);
      if (!node.scene || !tag.isEffect || !tag.shader) return;
      effectsOf.set(node.scene, (nodes = effectsOf.get(node.scene) ?? new Set()).add(node));
    },
  });
}

/** An effect that does not compile is left out, and the picture shows without it. */
function stepFor(tag: ShaderTag, frame: Frame): PostStep[] {
  const { gpu } = frame;
  const shader = tag.shader!;
  const translation = shader.translation(false);
  const { wiring } = translation;
  const source = translation.source(SCREEN_VERTEX);
  const program = useProgram(gpu, source.vertex + source.fragment, () => source);
  if (program.linking) return [() => useScreenProgram(gpu, STRAIGHTEN)];
  if (program.logs) {
    if (!gpu.gl.isContextLost()) tag.report([compileFault(program.logs, source, shader.authored)]);
    return [];
  }
  const samplers = samplersOf(program, frame, wiring);
  const isDepth = (name: string): boolean => /depth/i.test(name);
  const step: PostStep = (picture, { scratch, output, depth }) => {
    const straight = scratch('straight');
    useScreenProgram(gpu, STRAIGHTEN).setTexture('uPicture', picture);
    drawScreen(gpu);
    output();
    program.use();
    program.set('uAlpha', [0, 1]);
    tag.uniforms.bind(program, frame, tag.settings, wiring);
    const faults = [...wiring.faults, ...tag.uniforms.faults];
    for (const { name, key, type, length } of samplers)
      if (type !== 'sampler2D' || length) faults.push(fault('shader-sampler', name, false));
      else program.setTexture(key, isDepth(name) ? depth : straight.color);
    tag.report(faults);
    // The author's code may discard, which must not leave an earlier picture showing.
    gpu.gl.clearBufferfv(gpu.gl.COLOR, 0, [0, 0, 0, 0]);
    drawScreen(gpu);
  };
  step.readsDepth = samplers.some(({ name }) => isDepth(name));
  return [step];
}

/** Effects are on the scene's own picture, and not on its views. */
export const effectsFor = (frame: Frame): PostStep[] =>
  frame.viewNode === frame.scene.root
    ? shownInOrder(effectsOf.get(frame.scene), ShaderNode).flatMap((node) =>
        stepFor(shaderTags.get(node)!, frame),
      )
    : [];
