import { cross, dot, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { AXES } from './vectors.js';

/** Sixteen numbers, column by column. */
export type Matrix = Float64Array;
/** One matrix, or many end to end. */
export type Matrices = Float32Array | Float64Array;

export const identity = (): Matrix => IDENTITY.slice();

export const scaling = ([x, y, z]: number[]): Matrix =>
  Float64Array.of(x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1);

export const IDENTITY = scaling([1, 1, 1]);
export const FLIP_Z = scaling([1, 1, -1]);

export const translation = ([x, y, z]: number[]): Matrix =>
  Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1);

/** The projection of a view volume. Its sides are left, right, bottom and top: at the near plane, under perspective. */
export function projectionOf(
  [left, right, bottom, top]: number[],
  near: number,
  far: number,
  perspective: boolean,
): Matrix {
  const [wide, high, deep] = [right - left, top - bottom, near - far];
  const [x, y, z] = [(right + left) / wide, (top + bottom) / high, (far + near) / deep];
  // prettier-ignore
  return perspective
    ? Float64Array.of(2 * near / wide, 0, 0, 0, 0, 2 * near / high, 0, 0, x, y, z, -1, 0, 0, 2 * far * near / deep, 0)
    : Float64Array.of(2 / wide, 0, 0, 0, 0, 2 / high, 0, 0, 0, 0, 2 / deep, 0, -x, -y, z, 1);
}

/** The factors multiplied left to right, as a new matrix. */
export function product(...factors: ArrayLike<number>[]): Matrix {
  const result = identity();
  for (const factor of factors)
    multiplyAt(result, 0, result, 0, factor instanceof Float64Array ? factor : new Float64Array(factor), 0);
  return result;
}

/** A point after a matrix and the division by w. */
export const transformPoint = (matrix: ArrayLike<number>, point: ArrayLike<number>): number[] =>
  transformMat4([], point as number[], matrix as Matrix) as number[];

/** Whether a matrix turns a right hand into a left one. */
export const mirrors = (m: ArrayLike<number>, at = 0): boolean =>
  m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
    m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]) <
  0;

/** a · b, for matrices that lie anywhere in long arrays, which gl-matrix cannot reach. `out` may be `a`. */
export function multiplyAt(
  out: Matrices,
  at: number,
  a: Float64Array,
  aAt: number,
  b: Matrices,
  bAt: number,
): void {
  for (let row = 0; row < 4; row++) {
    const x = a[aAt + row];
    const y = a[aAt + row + 4];
    const z = a[aAt + row + 8];
    const w = a[aAt + row + 12];
    for (let k = 0; k < 16; k += 4)
      out[at + k + row] = x * b[bAt + k] + y * b[bAt + k + 1] + z * b[bAt + k + 2] + w * b[bAt + k + 3];
  }
}

/** What normals are multiplied by: the right matrix, or one of two classic mistakes. */
export type NormalRule = 'inverse-transpose' | 'model' | 'identity';

/** The 3 × 3 matrix for a model matrix's normals. At zero scale it is the cofactors, as in the shader. */
export function normalMatrix(model: ArrayLike<number>, rule: NormalRule = 'inverse-transpose'): number[] {
  const columns = [0, 4, 8].map((at) => [model[at], model[at + 1], model[at + 2]]);
  const cofactors = columns.map((_, k) => cross([], columns[(k + 1) % 3], columns[(k + 2) % 3]) as number[]);
  const determinant = dot(columns[0], cofactors[0]) || 1;
  if (rule === 'inverse-transpose') return cofactors.flat().map((part) => part / determinant + 0);
  return (rule === 'model' ? columns : AXES).flat();
}
