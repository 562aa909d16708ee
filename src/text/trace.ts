import { contours } from 'd3-contour';
import type { Coverage } from './raster.js';
import { simplified, type Outline, type Point } from './simplify.js';

const HALF = 127.5;

/** The runs of columns that hold ink. Tracing them apart skips the gaps, and few pieces vie for each hole. */
function inkedColumns({ values, width }: Coverage): [start: number, end: number][] {
  const isInked = new Uint8Array(width);
  for (let row = 0; row < values.length; row += width)
    for (let x = 0; x < width; x++) isInked[x] |= values[row + x] >> 7;
  const runs: [number, number][] = [];
  for (let start = isInked.indexOf(1); start >= 0; start = isInked.indexOf(1, runs.at(-1)![1])) {
    const end = isInked.indexOf(0, start);
    runs.push([start, end < 0 ? width : end]);
  }
  return runs;
}

/**
 * Moves a point from the border between two pixels to where the edge lies. The ink in the two says that exactly,
 * where blending their values would be a tenth of a pixel off, and show as ripples.
 */
function onEdge({ values, width, height }: Coverage, x: number, y: number): Point {
  const inkAt = (column: number, row: number): number =>
    column >= 0 && column < width && row >= 0 && row < height ? values[row * width + column] / 255 : 0;
  const isAcross = Number.isInteger(x);
  const after = inkAt(Math.floor(x), Math.floor(y));
  const before = isAcross ? inkAt(x - 1, Math.floor(y)) : inkAt(Math.floor(x), y - 1);
  const shift = (before + after - 1) * Math.sign(before - after);
  return isAcross ? [x + shift, y] : [x, y + shift];
}

/** The outlines in a picture of letters, in its pixels with y up. The ink is on their left. */
export function outlinesIn(coverage: Coverage): Outline[] {
  const { values, width, height, left, top } = coverage;
  return inkedColumns(coverage).flatMap(([start, end]) => {
    const strip = new Uint8Array((end - start) * height);
    for (let y = 0; y < height; y++)
      strip.set(values.subarray(y * width + start, y * width + end), y * (end - start));
    const traced = contours()
      .size([end - start, height])
      .smooth(false)
      .contour(strip as unknown as number[], HALF);
    // The last point of a ring repeats the first.
    const ringOf = (points: number[][]): Point[] =>
      points
        .slice(1)
        .map(([x, y]) => onEdge(coverage, x + start, y))
        .map(([x, y]) => [x + left, -y - top]);
    return traced.coordinates.map((rings) => simplified(rings.map(ringOf))).filter((rings) => rings.length);
  });
}
