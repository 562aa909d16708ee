import type { Size } from './context.js';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** A side shrinks once no picture has needed all of it for this long. */
const SHRINK_AFTER_MS = 1000;

const neededAt = { width: 0, height: 0 };

/** Setting a side, even to what it is, clears the canvas and allocates it again. */
export function resizeCanvas(canvas: AnyCanvas, width: number, height: number): AnyCanvas {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return canvas;
}

/**
 * Makes room for a picture. Resizing is very costly on real GPUs, so pictures of different sizes share the bottom left
 * corner of a buffer that holds the largest.
 */
export function fitDrawingBuffer(buffer: AnyCanvas, picture: Size): void {
  const now = performance.now();
  for (const side of ['width', 'height'] as const)
    if (picture[side] >= buffer[side] || now - neededAt[side] > SHRINK_AFTER_MS) {
      if (picture[side] !== buffer[side]) buffer[side] = picture[side];
      neededAt[side] = now;
    }
}
