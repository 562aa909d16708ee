import { invert } from 'gl-matrix/esm/mat4.js';
import { identity, type Matrix } from './matrices.js';

export const inverse = (matrix: ArrayLike<number>): Matrix | null =>
  invert(identity(), matrix as Matrix) as Matrix | null;
