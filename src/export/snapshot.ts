import type { BlobOptions } from '../elements/slots.js';
import { subjects } from '../elements/subjects.js';
import type { Viewport } from '../elements/viewport.js';
import { identity, product } from '../math/matrices.js';
import { CanvasPresenter } from '../stage/canvas-presenter.js';
import { freeUnused } from '../stage/loop.js';

/** A larger picture is drawn in tiles, since a device's drawing buffer has a limit. */
const TILE = 4096;
const MAX_SIDE = 16384;

/** Draws a scene or view at any size, apart from its canvas, and encodes it. */
export default async function snapshot(viewport: Viewport, options: BlobOptions): Promise<Blob> {
  const { element: viewer, box } = viewport;
  await viewer.ready;
  if (!viewer.driver)
    throw new Error(`<${viewer.localName}> has no picture until it is in the page and has a scene.`);
  if (viewport.halted) throw new Error(`<${viewer.localName}> cannot be drawn now. Its problems say why.`);

  const shown = box.pixels();
  const aspect = box.width / box.height || 4 / 3;
  const width = Math.round(
    options.width ?? (options.height ? options.height * aspect : box.width ? shown.width : 640),
  );
  const height = Math.round(
    options.height ?? (!options.width && box.width ? shown.height : Math.max(1, width / aspect)),
  );
  if (![width, height].every((side) => side >= 1 && side <= MAX_SIDE))
    throw new RangeError(`toBlob needs a width and height from 1 to ${MAX_SIDE}, not ${width} × ${height}.`);

  const whole = Object.assign(document.createElement('canvas'), { width, height });
  const context = whole.getContext('2d')!;
  // JPEG has no transparency, and would show it as black.
  if (options.type === 'image/jpeg') {
    context.fillStyle = '#fff';
    context.fillRect(0, 0, width, height);
  }
  const view = viewport.renderView(
    { width, height, pixelRatio: height / (box.height || height) },
    options.width && options.height ? width / height : aspect,
  );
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
          },
          { urgent: true },
        )
      )
        throw new Error(
          'There is no WebGL2 context, or it was lost while drawing. Try again, or a smaller size.',
        );
      context.drawImage(tile.canvas, left, top);
    }
  subjects.axes?.paint(view, context);
  // A model whose images had been freed was drawn with small copies of them.
  if (viewer.owner.pending.size) return snapshot(viewport, options);
  freeUnused(true);
  return new Promise((resolve, reject) =>
    whole.toBlob(
      (blob) =>
        blob
          ? resolve(blob)
          : reject(new Error(`This browser cannot encode a picture of ${width} × ${height}.`)),
      options.type,
      options.quality,
    ),
  );
}
