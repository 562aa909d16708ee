import { SAMPLES, useTarget, type Target } from '../../gl/target.js';
import type { ViewNode } from '../../scene/nodes.js';
import { evaluateOn, laneBuffer, scopeFor } from '../../scene/read.js';
import type { Frame } from '../frame.js';
import type { PostChain, PostPass, PostStep } from '../slots.js';
import { copyStep, FILTERS } from './filters.js';
import { ScratchTargets } from './scratch.js';

const amounts = laneBuffer(1);

const builtInSteps = (viewNode: ViewNode): PostStep[] =>
  (viewNode.values.effects?.effects ?? []).map(({ name, amount }) => {
    evaluateOn(viewNode, 'effects', amount, scopeFor(viewNode), amounts);
    const now = Math.max(0, amounts[0]) || 0;
    return (picture, context) => FILTERS[name](picture, context, now);
  });

function runSteps(frame: Frame, steps: PostStep[], drawn: Target, last: WebGLFramebuffer | null): void {
  const { gpu, width, height } = frame;
  const { gl } = gpu;
  const targets = gpu.use(`scratch ${width} ${height}`, () => new ScratchTargets(gl, width, height));
  const scratch = (name: string, shrink = 1): Target => targets.bind(name, shrink);
  drawn.resolve();
  let picture = drawn.color!;
  steps.forEach((step, index) => {
    const output = (): void => {
      if (index < steps.length - 1) picture = scratch(`effect ${index % 2}`).color!;
      else {
        gl.bindFramebuffer(gl.FRAMEBUFFER, last);
        gl.viewport(0, 0, width, height);
      }
    };
    step(picture, { frame, depth: drawn.depth, scratch, output });
  });
}

function chainFor(frame: Frame, authored: PostStep[]): PostChain | undefined {
  const { gpu, width, height, viewNode } = frame;
  const steps = [...builtInSteps(viewNode), ...authored];
  // A coarse picture is there to show rasterisation: each pixel is wholly inside a triangle or outside it.
  const aliased = frame.pixelRatio < 1 && viewNode.isCoarse;
  if (!steps.length && !aliased) return;
  const drawn = useTarget(gpu, 'before effects', width, height, {
    color: gpu.gl.RGBA8,
    depth: steps.some((step) => step.readsDepth) ? 'texture' : 'buffer',
    samples: aliased ? 0 : SAMPLES,
  });
  return {
    framebuffer: drawn.framebuffer,
    applyTo: (output) => runSteps(frame, steps.length ? steps : [copyStep], drawn, output),
  };
}

export default { chainFor } satisfies PostPass;
