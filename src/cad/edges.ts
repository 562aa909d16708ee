import type { Subjects } from '../elements/slots.js';
import type { Frame } from '../render/frame.js';
import type { RenderQueue } from '../render/queue.js';
import type { EdgeLines } from '../render/slots.js';
import { byBatch } from '../render/regroup.js';
import type { Camera } from '../scene/camera.js';
import { memo } from '../scene/memo.js';
import type { Scene } from '../scene/scene.js';
import { EdgeDrawing } from './edge-lines.js';
import { drawDepths, drawLines } from './edge-pass.js';
import { Roster } from './roster.js';

const knownDrawings = memo<EdgeDrawing>();
const knownLines = memo<EdgeLines[]>();

// A worker must start, and `ready` wait for it, whether or not the scene is drawn.
const roster = new Roster(({ scene, followers }) => followers.add(() => drawingOf(scene)));

function drawingOf(scene: Scene): EdgeDrawing {
  const all = roster.nodesIn(scene);
  return knownDrawings(scene, [scene.meshVersion, all.length], () => {
    const showing = new Set(roster.showing(scene, 'edges'));
    for (const node of all) if (!showing.has(node as never)) scene.report(node, 'show edges');
    return new EdgeDrawing([...showing]);
  });
}

function linesOf(scene: Scene, camera: Camera): EdgeLines[] {
  if (!roster.nodesIn(scene).length) return [];
  const drawing = drawingOf(scene);
  return knownLines(drawing, [...camera.viewProjection], () => drawing.linesFor(camera));
}

function draw(
  frame: Frame,
  queue: RenderQueue,
  framebuffer: WebGLFramebuffer | null,
): (() => void) | undefined {
  const lines = linesOf(frame.scene, frame.camera);
  if (!lines.length) return;
  const glass = byBatch(queue.transparent);
  const depths = drawDepths(frame, glass.length ? [queue.opaque, glass] : [queue.opaque]);
  if (glass.length) drawLines(frame, lines, depths, 1, framebuffer);
  frame.gpu.gl.bindFramebuffer(frame.gpu.gl.FRAMEBUFFER, framebuffer);
  return () => drawLines(frame, lines, depths, glass.length && -1, framebuffer);
}

export default { attach: roster.attach, linesOf, draw } satisfies Subjects['edges'];
