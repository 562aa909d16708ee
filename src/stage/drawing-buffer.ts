import type { Size } from './context.js';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** A side shrinks once no picture has needed all of it for this long. */
const SHRINK_AFTER_MS = 1000;

/** For each side: when it was last needed, and the presenters that have made do with less since. */
const needs = { width: { at: 0, lesser: new WeakSet() }, height: { at: 0, lesser: new WeakSet() } };

/** Setting a side, even to what it is, clears the canvas and allocates it again. */
export function resizeCanvas(canvas: AnyCanvas, width: number, height: number): AnyCanvas {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return canvas;
}

/**
 * Makes room for a picture. Resizing is very costly on real GPUs, so pictures of different sizes share the bottom left
 * corner of a buffer that holds the largest. A slow frame may outlast the wait, so a side shrinks only for a presenter
 * that comes round a second time with no larger picture in between.
 */
export function fitDrawingBuffer(buffer: AnyCanvas, picture: Size, presenter: object): void {
  const now = performance.now();
  for (const side of ['width', 'height'] as const) {
    const { at, lesser } = needs[side];
    if (picture[side] >= buffer[side] || (now - at > SHRINK_AFTER_MS && lesser.has(presenter))) {
      if (picture[side] !== buffer[side]) buffer[side] = picture[side];
      needs[side] = { at: now, lesser: new WeakSet() };
    } else lesser.add(presenter);
  }
}
