import type { Size } from './context.js';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** Resizing the drawing buffer costs about as much as carrying this many unused pixels through a frame. */
const MAX_SPARE_PIXELS = 2e5;
/** After this many pictures of one size, the buffer takes that size, which makes the copy cheapest. */
const SETTLED = 16;

let lastWidth = 0;
let lastHeight = 0;
let run = 0;

/** Setting a side, even to what it is, clears the canvas and allocates it again. */
export function resizeCanvas(canvas: AnyCanvas, width: number, height: number): AnyCanvas {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return canvas;
}

/**
 * Makes room for a picture. Transient pictures of different sizes share the bottom left corner of one buffer, which
 * then keeps its size. A still one gets its own size, since a rasteriser may round a few edge pixels differently.
 */
export function fitDrawingBuffer(buffer: AnyCanvas, { width, height }: Size, transient?: boolean): void {
  const wide = Math.max(width, buffer.width);
  const high = Math.max(height, buffer.height);
  run = width === lastWidth && height === lastHeight ? run + 1 : 0;
  lastWidth = width;
  lastHeight = height;
  if (!transient || run > SETTLED || wide * high - width * height > MAX_SPARE_PIXELS)
    resizeCanvas(buffer, width, height);
  else resizeCanvas(buffer, wide, high);
}
