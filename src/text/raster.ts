import { drawingContext } from '../assets/drawing-context.js';
import { fault } from '../problems/fault.js';
import { PIXELS_AN_EM, type Font } from './font.js';

/** Browsers shape text, and give out only its pixels. These are how much of each the letters cover, up to 255. */
export interface Coverage {
  values: Uint8Array;
  width: number;
  height: number;
  /** Where its corner lies, in pixels from the middle of the first line's baseline, with y down. */
  left: number;
  top: number;
}

/** A line of a text, and where it lies. */
export interface Line {
  line: string;
  baseline: number;
  box: Omit<Coverage, 'values'>;
}

const MAX_CHARACTERS = 500;
/** In square ems. Some single characters are ten ems wide, and marks can be stacked without end. */
const MAX_AREA = 1000;
/** Phones refuse large canvases, so a line is drawn a piece at a time. */
const TILE = 2048;
/** Measured boxes are rounded, and leave out what a made-up bold or slant adds. */
const MARGIN = PIXELS_AN_EM / 8;

function setFont(context: CanvasRenderingContext2D, { css, direction, language }: Font): void {
  context.canvas.lang = language;
  Object.assign(context, { font: css, direction, textAlign: 'center' });
}

export function coverageOf({ line, box, baseline }: Line, font: Font): Coverage {
  const { width, height, left, top } = box;
  const values = new Uint8Array(width * height);
  const context = drawingContext(Math.min(width, TILE), Math.min(height, TILE));
  setFont(context, font);
  for (let y = 0; y < height; y += TILE)
    for (let x = 0; x < width; x += TILE) {
      const [across, down] = [Math.min(TILE, width - x), Math.min(TILE, height - y)];
      context.clearRect(0, 0, TILE, TILE);
      // Browsers that guard against fingerprinting answer with noise, or with white.
      if (context.getImageData(0, 0, 1, 1).data[3] > 8) throw fault('text-unreadable');
      context.fillText(line, -left - x, baseline - top - y);
      const { data } = context.getImageData(0, 0, across, down);
      for (let row = 0, from = 3; row < down; row++)
        for (let to = (y + row) * width + x, end = to + across; to < end; to++, from += 4)
          values[to] = data[from];
    }
  return { ...box, values };
}

/** The lines of a text, each centred. Lines that touch are drawn apart all the same. */
export function linesOf(text: string, font: Font): Line[] {
  if ([...text].length > MAX_CHARACTERS) throw fault('limit', MAX_CHARACTERS, 'characters');
  const context = drawingContext(1, 1);
  setFont(context, font);
  const lines = text.split('\n').map((line, k) => {
    const ink = context.measureText(line);
    const baseline = Math.round(k * font.lineHeight * PIXELS_AN_EM);
    // Browsers differ in where they measure the ink from, so this leaves room for any overhang.
    const reach =
      Math.ceil(Math.max(ink.width, ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight) / 2) + 4 * MARGIN;
    const top = baseline - Math.ceil(ink.actualBoundingBoxAscent) - MARGIN;
    const bottom = baseline + Math.ceil(ink.actualBoundingBoxDescent) + MARGIN;
    return { line, baseline, box: { left: -reach, top, width: 2 * reach, height: bottom - top } };
  });
  if (lines.reduce((sum, { box }) => sum + box.width * box.height, 0) > MAX_AREA * PIXELS_AN_EM ** 2)
    throw fault('limit', MAX_AREA, 'ems');
  return lines;
}
