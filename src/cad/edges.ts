import type { Subjects } from '../elements/slots.js';
import type { Frame } from '../render/frame.js';
import type { RenderQueue } from '../render/queue.js';
import type { EdgeLines } from '../render/slots.js';
import { byBatch } from '../render/regroup.js';
import type { Camera } from '../scene/camera.js';
import { memo } from '../scene/memo.js';
import type { SceneNode } from '../scene/node.js';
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
    const showing = roster.showing(scene, 'edges');
    const isShowing = new Set<SceneNode>(showing);
    for (const node of all) if (!isShowing.has(node)) scene.report(node, 'show edges');
    return new EdgeDrawing(showing);
  });
}

function linesOf(scene: Scene, camera: Camera): EdgeLines[] {
  if (!roster.nodesIn(scene).length) return [];
  const drawing = drawingOf(scene);
  return knownLines(drawing, [...camera.viewProjection], () => drawing.linesFor(camera));
}

/** Draws the lines that lie behind transparent meshes. Returns what draws the rest, once those meshes are drawn. */
function draw(
  frame: Frame,
  queue: RenderQueue,
  framebuffer: WebGLFramebuffer | null,
): (() => void) | undefined {
  const lines = linesOf(frame.scene, frame.camera);
  if (!lines.length) return;
  const transparent = byBatch(queue.transparent);
  const depths = drawDepths(frame, transparent.length ? [queue.opaque, transparent] : [queue.opaque]);
  if (transparent.length) drawLines(frame, lines, depths, 1, framebuffer);
  frame.gpu.gl.bindFramebuffer(frame.gpu.gl.FRAMEBUFFER, framebuffer);
  return () => drawLines(frame, lines, depths, transparent.length && -1, framebuffer);
}

export default { attach: roster.attach, linesOf, draw } satisfies Subjects['edges'];
