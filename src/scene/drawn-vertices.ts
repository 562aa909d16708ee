import { cross, normalize, subtract, transformMat3 } from 'gl-matrix/esm/vec3.js';
import { averageNormals } from '../geometry/normals.js';
import { normalMatrix, type Matrices } from '../math/matrices.js';
import type { Primitive } from './primitives.js';

/** The matrix that one instance of a primitive is drawn with. */
export const instanceMatrix = ({ range }: Primitive, index: number): Matrices =>
  range!.batch.worldMatrixOf(range!.start + index);

/** The numbers of one vertex in a list with `size` for each. */
export const vertexOf = (list: ArrayLike<number>, index: number, size = 3): number[] =>
  Array.from({ length: size }, (_, k) => list[index * size + k]);

/** A primitive's vertices where they are drawn now. It has no normals where it is lit flat. */
export function verticesOf({ geometry, material, posed }: Primitive): {
  positions: Float32Array;
  normals?: Float32Array;
} {
  const positions = posed?.() ?? geometry.positions;
  if (!geometry.normals || material.shading === 'flat') return { positions };
  const normals = posed ? averageNormals(positions, geometry.indices, geometry.mode) : geometry.normals;
  return { positions, normals };
}

/** Takes normals to world space as the shader does, mistakes on purpose included. */
export function normalTransform(
  { material }: Primitive,
  matrix: ArrayLike<number>,
): (normal: number[]) => number[] {
  const turn = normalMatrix(matrix, material.normalMatrix);
  return (normal) => normalize([], transformMat3([], normal, turn)) as number[];
}

/** The unit normal of a triangle's counter-clockwise side, in right-handed axes. */
export const faceNormal = ([a, b, c]: number[][]): number[] =>
  normalize([], cross([], subtract([], b, a), subtract([], c, a))) as number[];
