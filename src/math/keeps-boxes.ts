import type { Matrix } from './matrices.js';

/** A matrix keeps a box exact if it only scales and swaps the axes. */
export const keepsBoxes = (matrix: Matrix): boolean =>
  matrix.subarray(0, 12).filter((part) => Math.abs(part) > 0).length <= 3;
