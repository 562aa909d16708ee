import { subjects } from '../elements/subjects.js';
import type { Viewport } from '../elements/viewport.js';
import { identity, product } from '../math/matrices.js';
import { CanvasPresenter } from '../stage/canvas-presenter.js';
import { resizeCanvas } from '../stage/drawing-buffer.js';
import type { PictureSize } from './size.js';

/** A larger picture is drawn in tiles, since a device's drawing buffer has a limit. */
const TILE = 4096;

/**
 * Paints all that a scene or view shows at this moment into a canvas, which it sizes and clears. An `opaque` picture
 * has no transparency. Call `freeUnused(true)` after the last one.
 */
export async function paintFrame(
  viewport: Viewport,
  canvas: HTMLCanvasElement,
  size: PictureSize,
  { opaque = false } = {},
): Promise<void> {
  const { element: viewer } = viewport;
  const { width, height, pixelRatio, aspect } = size;
  if (viewport.halted) throw new Error(`<${viewer.localName}> cannot be drawn now. Its problems say why.`);
  resizeCanvas(canvas, width, height);
  const context = canvas.getContext('2d')!;
  context.clearRect(0, 0, width, height);
  if (opaque) {
    context.fillStyle = '#fff';
    context.fillRect(0, 0, width, height);
  }
  viewport.driver!.sync();
  const view = viewport.renderView({ width, height, pixelRatio }, aspect);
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
      const [projection, viewProjection] = [view.camera.projection, view.camera.viewProjection].map(
        (matrix) => product(crop, matrix),
      );
      if (
        !tile.present(
          {
            ...view,
            width: wide,
            height: high,
            camera: { ...view.camera, projection, viewProjection },
            lightingCamera: view.lightingCamera ?? view.camera,
          },
          { urgent: true },
        )
      )
        throw new Error(
          'There is no WebGL2 context, or it was lost while drawing. Try again, or a smaller size.',
        );
      context.drawImage(tile.canvas, left, top);
    }
  context.save();
  subjects.axes?.paint(view, context);
  context.restore();
  // A model whose images had been freed was drawn with small copies of them.
  if (!viewer.owner.pending.size) return;
  await viewer.ready;
  return paintFrame(viewport, canvas, size, { opaque });
}
