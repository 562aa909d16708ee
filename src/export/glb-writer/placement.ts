import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { IDENTITY, type Matrix } from '../../math/matrices.js';

/** All that a glTF node can do. */
export interface Placement {
  translation: vec3;
  rotation: vec4;
  scale: vec3;
}

/** Of a column's length. Matrices are kept in 32 bits. */
const TOLERANCE = 2e-5;

/** Nothing for a matrix that shears, projects or flattens. */
export function placementOf(matrix: Matrix): Placement | undefined {
  const placement: Placement = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  const { translation, rotation, scale } = placement;
  MathUtils.decompose(matrix as unknown as mat4, translation, rotation, scale);
  const length = Math.hypot(...rotation);
  rotation.forEach((part, k) => (rotation[k] = part / length));
  const again = MathUtils.compose(translation, rotation, scale, [] as unknown as mat4);
  const fits = again.every(
    (part, at) => Math.abs(part - matrix[at]) <= TOLERANCE * Math.abs(scale[at >> 2] ?? 1),
  );
  return fits && scale.every(Boolean) ? placement : undefined;
}

/** Whether a matrix leaves a mesh of this radius where it is, but for rounding. */
export const isIdentity = (matrix: Matrix, radius: number): boolean =>
  matrix.every((part, at) => Math.abs(part - IDENTITY[at]) <= TOLERANCE * (at >= 12 && at < 15 ? radius : 1));
