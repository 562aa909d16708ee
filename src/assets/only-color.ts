import { copyOf } from './drawing-context.js';

/** The bytes of the one colour that all pixels of a canvas have, at its own size or another. */
export function onlyColorOf(
  canvas: HTMLCanvasElement,
  width = canvas.width,
  height = canvas.height,
): number[] | undefined {
  const copy = copyOf(canvas, width, height);
  const { data } = copy.getImageData(0, 0, width, height);
  // Safari counts a canvas's memory until it is collected.
  copy.canvas.width = 0;
  const pixels = new Uint32Array(data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]) ? [...data.subarray(0, 4)] : undefined;
}
