import { fault } from '../problems/fault.js';
import type { TextureSource } from '../scene/texture.js';
import { drawingContext } from './drawing-context.js';

/** The long side at which a drawing is turned into pixels, unless it asks for more. */
const DRAWING_SIZE = 1024;

/** Gives drawings a useful size in pixels, and shrinks what is too large for the device. */
export function fitImage(source: TextureSource, drawing: boolean, limit: number): TextureSource {
  const width = source.width || DRAWING_SIZE;
  const height = source.height || DRAWING_SIZE;
  const longest = Math.max(width, height);
  const scale = Math.min(limit, drawing ? Math.max(longest, DRAWING_SIZE) : longest) / longest;
  if (scale === 1 && !drawing) return source;
  const context = drawingContext(
    Math.max(1, Math.round(width * scale)),
    Math.max(1, Math.round(height * scale)),
  );
  const { canvas } = context;
  context.imageSmoothingQuality = 'high';
  context.drawImage(source.image as CanvasImageSource, 0, 0, canvas.width, canvas.height);
  // The size stays the file's own, since `region` counts in its pixels.
  const warning = longest > limit ? fault('image-scaled', width, height, limit) : undefined;
  return { ...source, image: canvas, width, height, warning };
}
