import type { Viewport } from '../elements/viewport.js';
import { resizeCanvas } from '../stage/drawing-buffer.js';
import { colorsBehind } from './backdrop.js';
import { paintMarks } from './marks/canvas.js';
import { marksOver } from './marks/index.js';
import { drawView } from './raster.js';
import type { PictureSize } from './size.js';
import { withView } from './view.js';

/**
 * Paints all that a scene or view shows at this moment into a canvas, which it sizes and clears. An `opaque` picture
 * lies on the page's colour.
 */
export async function paintFrame(
  viewport: Viewport,
  canvas: HTMLCanvasElement,
  size: PictureSize,
  { opaque, signal }: { opaque: boolean; signal?: AbortSignal },
): Promise<void> {
  const { width, height, pixelRatio } = size;
  resizeCanvas(canvas, width, height);
  const context = canvas.getContext('2d');
  if (!context) throw new Error(`This browser cannot make a picture of ${width} × ${height}.`);
  const marks = await withView(viewport, size, signal, (view) => {
    context.clearRect(0, 0, width, height);
    for (const color of opaque ? colorsBehind(viewport.element) : []) {
      context.fillStyle = color;
      context.fillRect(0, 0, width, height);
    }
    drawView(view, context);
    return marksOver(viewport, view);
  });
  const matrix = [pixelRatio, 0, 0, pixelRatio, 0, 0];
  paintMarks(context, [{ kind: 'group', matrix, marks }]);
}
