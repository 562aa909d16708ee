import { clamp } from '../../math/vectors.js';
import { readPixels } from './paint.js';

/** A pixel's middle is up to half a pixel from the point, so its colour may differ by this much for no other cause. */
const COLOR_SLACK = 10;

export interface Pixel {
  /** r g b a, from 0 to 255. */
  color: number[];
  /** Whether one of its neighbours has another colour. */
  atEdge: boolean;
}

export const colorsDiffer = (a: number[], b: number[]): boolean =>
  a.some((part, k) => Math.abs(part - b[k]) > COLOR_SLACK);

/** The steps to a pixel's neighbours that stay on the canvas. */
const stepsFrom = (place: number, size: number): number[] =>
  [-1, 0, 1].filter((step) => place + step >= 0 && place + step < size);

/** The drawn pixel at a point in NDC. */
export function pixelAt(canvas: HTMLCanvasElement, [x, y]: number[]): Pixel {
  const { width, height } = canvas;
  const column = clamp(Math.floor(((1 + x) * width) / 2), 0, width - 1);
  const row = clamp(Math.floor(((1 - y) * height) / 2), 0, height - 1);
  const square = readPixels(canvas, column - 1, row - 1, 3);
  const colorAt = (across: number, down: number): number[] => {
    const start = 4 * (3 * (down + 1) + across + 1);
    return square.slice(start, start + 4);
  };
  const color = colorAt(0, 0);
  const atEdge = stepsFrom(column, width).some((across) =>
    stepsFrom(row, height).some((down) => colorsDiffer(colorAt(across, down), color)),
  );
  return { color, atEdge };
}
