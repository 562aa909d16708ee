import { writeSpan } from '../math/span.js';
import type { SpanWriter } from './stretch.js';

/** A head's length and radius, in radii of the shaft. */
const HEAD_LENGTH = 9;
const HEAD_RADIUS = 3;

/** Grows more slowly than the length, so that the arrows of one figure look alike and still show at any scale. */
const usualRadius = (length: number): number =>
  Math.min(length / 20, Math.max(0.026 * Math.sqrt(length), length / 100));

/** Writes the matrix of an arrow's head or of its shaft. */
export const writeArrowPiece =
  (isHead: boolean): SpanWriter =>
  (out, at, from, to, asked) => {
    const length = Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2 + (to[2] - from[2]) ** 2);
    const radius = asked ?? usualRadius(length);
    const head = Math.min(radius * HEAD_LENGTH, length * 0.4);
    const headRadius = (head * HEAD_RADIUS) / HEAD_LENGTH;
    const neck = length ? 1 - head / length : 0;
    if (isHead) writeSpan(out, at, from, to, neck, 1, headRadius);
    else writeSpan(out, at, from, to, 0, neck, Math.min(radius, headRadius * 0.75));
  };
