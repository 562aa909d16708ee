import { placeOf } from './cube.js';
import type { Classes, Key, Ramp } from './legend-keys.js';
import { captionOf, collide, type Caption, type Font, type Swatch } from './lettering.js';
import { ticksOf } from './ticks.js';

/** In CSS pixels. */
const MARGIN = 8;
const GAP = 5;
const BAR_WIDTH = 10;
const BAR_LENGTH = 140;
/** A picture this many times as wide as it is high has its legend at the side, and any other at the top. */
const WIDE = 1.5;
/** The greatest share of the picture's width that one text takes, and of its height that the rows do. */
const TEXT_ROOM = { side: 0.2, top: 0.4 };
const ROWS_ROOM = 0.3;

/** Captions and swatches that stay together, measured from their top left. */
interface Block {
  captions: Caption[];
  swatches: Swatch[];
  size: number[];
}

export interface Legend {
  captions: Caption[];
  swatches: Swatch[];
  /** What it takes from the picture's right side and from its top. */
  room: number[];
}

function textBlock(caption: Caption, indent = 0): Block {
  const [x, y] = caption.half;
  return { captions: [{ ...caption, at: [indent + x, y] }], swatches: [], size: [indent + 2 * x, 2 * y] };
}

function entryBlocks({ entries }: Classes, font: Font, room: number): Block[] {
  return entries.map(([name, color]) => ({
    ...textBlock(captionOf(name, 'legend', font, room), BAR_WIDTH + GAP),
    swatches: [{ box: [0, (font.size - BAR_WIDTH) / 2, BAR_WIDTH, BAR_WIDTH], color }],
  }));
}

function barBlock({ ends, colors }: Ramp, font: Font, isUpright: boolean): Block {
  const numbers = ticksOf(ends, 4).map(({ text, value }) => ({
    ...captionOf(text, 'legend', font),
    share: placeOf(value, ends) + 0.5,
  }));
  const widest = 2 * Math.max(...numbers.map(({ half }) => half[0]));
  // The numbers at its ends stick out by half of their size.
  const inset = (isUpright ? font.size : widest) / 2;
  const captions: Caption[] = [];
  for (const number of numbers) {
    number.at = isUpright
      ? [BAR_WIDTH + GAP + number.half[0], inset + (1 - number.share) * BAR_LENGTH]
      : [inset + number.share * BAR_LENGTH, BAR_WIDTH + GAP / 2 + number.half[1]];
    if (!captions.some((other) => collide(other, number))) captions.push(number);
  }
  // Each swatch runs on under the later ones, so that no seam shows.
  const swatches = colors.map((color, k) => {
    const rest = BAR_LENGTH * (1 - k / colors.length);
    const length = Math.min(rest, (2 * BAR_LENGTH) / colors.length);
    const box = isUpright
      ? [0, inset + rest - length, BAR_WIDTH, length]
      : [inset + BAR_LENGTH - rest, 0, length, BAR_WIDTH];
    return { box, color };
  });
  const size = isUpright
    ? [BAR_WIDTH + GAP + widest, BAR_LENGTH + font.size]
    : [BAR_LENGTH + widest, BAR_WIDTH + GAP / 2 + font.size];
  return { captions, swatches, size };
}

/** Lays keys out in a column at the right of a wide picture, and else in rows across its top. Both stop short of a bar of buttons. */
export function layOutLegend(keys: Key[], font: Font, [width, height]: number[], barWidth = 0): Legend {
  const legend: Legend = { captions: [], swatches: [], room: [0, 0] };
  const blocksFor = (isUpright: boolean): Block[] => {
    const room = width * TEXT_ROOM[isUpright ? 'side' : 'top'];
    return keys.flatMap((key) => [
      ...(key.title ? [textBlock(captionOf(key.title, 'legend', font, room))] : []),
      ...('entries' in key ? entryBlocks(key, font, room) : [barBlock(key, font, isUpright)]),
    ]);
  };
  const put = ({ captions, swatches }: Block, left: number, top: number): void => {
    for (const caption of captions)
      legend.captions.push({ ...caption, at: [left + caption.at[0], top + caption.at[1]] });
    for (const { box, color } of swatches)
      legend.swatches.push({ box: [left + box[0], top + box[1], box[2], box[3]], color });
  };
  if (!keys.length) return legend;

  const column = blocksFor(true);
  const length = column.reduce((sum, { size }) => sum + size[1] + GAP, -GAP);
  if (width >= WIDE * height && length <= height - 2 * MARGIN) {
    legend.room[0] = Math.max(...column.map(({ size }) => size[0])) + 2 * MARGIN + barWidth;
    let top = (height - length) / 2;
    for (const block of column) {
      put(block, width - legend.room[0] + MARGIN, top);
      top += block.size[1] + GAP;
    }
    return legend;
  }
  let [left, top] = [MARGIN, MARGIN];
  for (const block of blocksFor(false)) {
    if (left > MARGIN && left + block.size[0] > width - MARGIN - barWidth) {
      if (legend.room[1] > height * ROWS_ROOM) {
        put(textBlock(captionOf('…', 'legend', font)), left - 2 * GAP, top);
        break;
      }
      [left, top] = [MARGIN, legend.room[1]];
    }
    put(block, left, top);
    left += block.size[0] + 2.5 * GAP;
    legend.room[1] = Math.max(legend.room[1], top + block.size[1] + GAP);
  }
  return legend;
}
