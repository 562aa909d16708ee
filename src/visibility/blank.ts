import { onlyColorOf } from '../assets/only-color.js';

/** Most pictures show something even at this size, which spares reading them whole. */
const GLANCE = 64;
/** Levels by which a stored colour may differ from the one that was asked for. */
const ROUNDING = 2;

/** Whether every pixel of a canvas has this colour, given as r g b a from 0 to 1. */
export function isBlank(canvas: HTMLCanvasElement, background: number[]): boolean {
  // A canvas stores colours so, and one with a low alpha comes back only roughly.
  const premultiplied = ([red, green, blue, alpha]: number[]): number[] => [
    red * alpha,
    green * alpha,
    blue * alpha,
    alpha,
  ];
  const wanted = premultiplied(background);
  const isBackground = (bytes?: number[]): boolean =>
    !!bytes &&
    premultiplied(bytes.map((byte) => byte / 255)).every(
      (part, k) => Math.abs(part - wanted[k]) * 255 <= ROUNDING,
    );
  return isBackground(onlyColorOf(canvas, GLANCE, GLANCE)) && isBackground(onlyColorOf(canvas));
}
