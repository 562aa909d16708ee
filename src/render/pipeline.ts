import type { Gpu } from '../gl/gpu.js';
import { setState } from '../gl/state.js';
import { lightsOf } from '../scene/lights.js';
import { numbers } from '../scene/read.js';
import { blended } from './blending.js';
import type { Frame, RenderView } from './frame.js';
import { startPrograms, submit } from './pass.js';
import { queueOf, type RenderQueue } from './queue.js';
import { drawTransparent } from './transparency.js';

function clear({ gpu, viewNode, width, height }: Frame, framebuffer: WebGLFramebuffer | null): void {
  const { gl } = gpu;
  const [red, green, blue, alpha] = numbers(viewNode, 'background');
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.viewport(0, 0, width, height);
  // As an opaque mesh has it, so that little changes from scene to scene.
  setState(gpu, { depthTest: true, depthWrite: true, side: 'front' });
  gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

/** Draws a whole view into a framebuffer, or with null onto the context's canvas. This is the frame's only order. */
export function render(gpu: Gpu, view: RenderView, output: WebGLFramebuffer | null = null): RenderQueue {
  const { scene, subjects, environment } = view;
  const overlays = [subjects.overlays, subjects.view, subjects.probe];

  // 1. Live textures. A scene that is drawn for one uses the targets that the later steps fill.
  subjects.liveTextures?.update(gpu, scene);

  // 2. Lights.
  const frame: Frame = { ...view, gpu, lights: lightsOf(scene, view.lightingCamera ?? view.camera) };
  environment?.light?.prepare?.(frame);

  // 3. Shadows.
  const drawGround = subjects.ground?.prepare(frame);
  const shadows = subjects.shadows?.draw(frame);
  if (shadows) frame.chunks = [...view.chunks, shadows];

  // 4. Background and sky.
  for (const overlay of overlays) frame.camera = overlay?.cameraFor?.(view) ?? frame.camera;
  const post = subjects.post?.chainFor(frame, subjects.customShaders?.effectsFor(frame) ?? []);
  const framebuffer = post?.framebuffer ?? output;
  clear(frame, framebuffer);
  environment?.drawSky?.(frame);

  // 5. Opaque, with the walls and lines of axes and the floor's shadow, and 6. transparent.
  const queue = queueOf(frame);
  submit(frame, queue.opaque);
  subjects.axes?.draw(frame);
  drawGround?.(frame);
  (subjects.axes ?? subjects.cuts)?.drawRims(frame, queue.opaque);
  const finishEdges = subjects.edges?.draw(frame, queue, framebuffer);
  const layered = drawTransparent(frame, queue.transparent, framebuffer);
  finishEdges?.();
  const last = blended(queue.inTagOrder);
  submit(frame, last);
  queue.drawCalls = queue.opaque.length + layered + last.length;

  // 7. Overlays.
  for (const overlay of overlays) overlay?.draw(frame);

  // 8. Post effects.
  post?.applyTo(output);

  // What an orbit may bring into view must not wait for its program.
  if (queue.culled) startPrograms(frame, scene.batches.values());
  return queue;
}
