/** Most pictures show something even at this size, which spares reading them whole. */
const GLANCE = 64;
/** Levels by which a stored colour may differ from the one that was asked for. */
const ROUNDING = 2;

function hasOnly(canvas: HTMLCanvasElement, width: number, height: number, background: number[]): boolean {
  const copy = Object.assign(document.createElement('canvas'), { width, height });
  const context = copy.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(canvas, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  // Safari counts a canvas's memory until it is collected.
  copy.width = 0;
  const [alpha, wanted] = [data[3], background[3]];
  const isBackground = background.every(
    (part, k) =>
      Math.abs(k < 3 ? (data[k] * alpha) / 255 - part * wanted * 255 : alpha - wanted * 255) <= ROUNDING,
  );
  return isBackground && new Uint32Array(data.buffer).every((pixel, _, all) => pixel === all[0]);
}

/** Whether every pixel of a canvas has this colour, given as r g b a from 0 to 1. */
export const isBlank = (canvas: HTMLCanvasElement, background: number[]): boolean =>
  hasOnly(canvas, GLANCE, GLANCE, background) && hasOnly(canvas, canvas.width, canvas.height, background);
