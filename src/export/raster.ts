import { identity, product } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';
import { ShaderNode } from '../scene/nodes.js';
import { CanvasPresenter } from '../stage/canvas-presenter.js';
import { presentGpu } from '../stage/context.js';
import { resizeCanvas } from '../stage/drawing-buffer.js';
import { maxTextureSize } from '../stage/loop.js';

/** Every device can draw a square of this side. */
const TILE = 4096;
/** The most pixels that are drawn in one piece. Each takes up to 70 bytes on the GPU. */
const MAX_PIECE = 25e6;

/** Draws a view in one piece, onto a canvas of its size. */
export function drawPiece(view: RenderView, onto = new CanvasPresenter()): HTMLCanvasElement {
  // The page's drawing buffer only grows, and a long picture after a tall one would take it past its limit.
  const buffer = Math.max(view.width, view.height) > TILE && presentGpu()?.gl.canvas;
  if (buffer) resizeCanvas(buffer, 1, 1);
  const isDrawn = onto.present(view, { urgent: true });
  if (buffer) resizeCanvas(buffer, 1, 1);
  if (!isDrawn)
    throw new Error(
      'There is no WebGL2 context, or it was lost while drawing. Try again, or a smaller size.',
    );
  return onto.canvas;
}

/** Whether something in a view goes by the whole picture: effects, own shaders, glass, and helpers or axes that fit into it. */
function needsWhole(view: RenderView): boolean {
  let hasSketch = false;
  const filter: RenderView['filter'] = (_, { scene }) => {
    hasSketch ||= scene !== view.scene;
    return false;
  };
  const shrink = 256 / Math.max(view.width, view.height);
  drawPiece({ ...resized(view, shrink), filter });
  const hasShader = [...view.scene.nodes].some((node) => node instanceof ShaderNode);
  return (
    hasSketch ||
    hasShader ||
    view.subjects.glass?.looksAside(view.scene) ||
    !!view.viewNode.values.effects?.effects.length
  );
}

export const resized = (view: RenderView, factor: number): RenderView => ({
  ...view,
  width: Math.max(1, Math.floor(view.width * factor + 1e-6)),
  height: Math.max(1, Math.floor(view.height * factor + 1e-6)),
  pixelRatio: view.pixelRatio * factor,
});

function drawTiles(view: RenderView, context: CanvasRenderingContext2D): void {
  const { width, height, camera, lightingCamera = camera } = view;
  const tile = new CanvasPresenter();
  for (let top = 0; top < height; top += TILE)
    for (let left = 0; left < width; left += TILE) {
      const wide = Math.min(TILE, width - left);
      const high = Math.min(TILE, height - top);
      const crop = identity();
      crop[0] = width / wide;
      crop[5] = height / high;
      crop[12] = (width - 2 * left - wide) / wide;
      crop[13] = (2 * top + high - height) / high;
      const [projection, viewProjection] = [camera.projection, camera.viewProjection].map((matrix) =>
        product(crop, matrix),
      );
      const part = {
        ...view,
        width: wide,
        height: high,
        camera: { ...camera, projection, viewProjection },
        lightingCamera,
      };
      context.drawImage(drawPiece(part, tile), left, top);
    }
}

/** Draws a view of any size. One that is too large for the GPU is cut into tiles or, where that would show, enlarged. */
export function drawView(view: RenderView, context: CanvasRenderingContext2D): void {
  const { width, height } = view;
  const side = Math.max(width, height);
  const fit = side > TILE ? Math.min(1, maxTextureSize() / side, Math.sqrt(MAX_PIECE / width / height)) : 1;
  if (side > TILE && !needsWhole(view)) return drawTiles(view, context);
  context.imageSmoothingQuality = 'high';
  context.drawImage(drawPiece(resized(view, fit)), 0, 0, width, height);
}
