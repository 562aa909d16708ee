import { determinant } from 'gl-matrix/esm/mat4.js';
import { normalMatrix } from './matrices.js';

const THIN = 1e-7;

/** A mesh that a zero scale has flattened is still drawn, so it gets a sliver of thickness and an inverse. */
export function thickened(matrix: ArrayLike<number>): number[] {
  const model = Array.from(matrix);
  if (determinant(model)) return model;
  const cofactors = normalMatrix(model);
  const size = Math.sqrt(Math.hypot(...cofactors));
  return model.map((part, k) =>
    k < 12 && k % 4 < 3 ? part + (cofactors[k - (k >> 2)] * THIN) / size : part,
  );
}
