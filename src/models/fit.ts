import { fromScaling, multiply, translate } from 'gl-matrix/esm/mat4.js';
import { transformMat4 } from 'gl-matrix/esm/vec3.js';
import type { Model } from '../formats/shared/model.js';
import { boundsOf } from '../math/bounds.js';
import { keepsBoxes } from '../math/keeps-boxes.js';
import { identity, type Matrix } from '../math/matrices.js';
import { cornersOf, deformationOf, deformedPositions } from './deform.js';
import { ModelPose } from './pose.js';

/** Past this many vertices under turned nodes, their boxes stand in for them, so that fitting stays quick. */
const MAX_EXACT_VERTICES = 2e6;

const fits = new WeakMap<Model, Matrix>();

/** The matrix that centres a model at rest and makes its longest side 1. */
export function fitOf(model: Model): Matrix {
  if (fits.has(model)) return fits.get(model)!;
  const pose = new ModelPose(model);
  const extremes: number[] = [];
  let budget = MAX_EXACT_VERTICES;
  model.nodes.forEach(({ primitives, instances }, node) => {
    for (const { geometry } of primitives) {
      const deformation = deformationOf(pose, node, geometry);
      const positions = deformation ? deformedPositions(geometry, deformation) : geometry.positions;
      const bounds = deformation ? boundsOf(positions) : geometry.bounds;
      for (let at = 0; at < (instances?.length ?? 16); at += 16) {
        const matrix = (deformation?.joints ? pose.skinSpace : pose.nodes[node].matrix).slice();
        if (instances) multiply(matrix, matrix, instances.subarray(at));
        const isExact = !keepsBoxes(matrix) && (budget -= positions.length / 3) > 0;
        const { min, max } = boundsOf(isExact ? transformed(positions, matrix) : cornersOf(bounds, matrix));
        extremes.push(...min, ...max);
      }
    }
  });
  const { min, max } = boundsOf(extremes);
  const scale = 1 / (Math.max(...max.map((most, k) => most - min[k])) || 1);
  const fit = fromScaling(identity(), [scale, scale, scale]) as Matrix;
  translate(
    fit,
    fit,
    min.map((least, k) => -(least + max[k]) / 2),
  );
  fits.set(model, fit);
  return fit;
}

function transformed(positions: Float32Array, matrix: Matrix): Float64Array {
  const result = new Float64Array(positions.length);
  const point = [0, 0, 0];
  for (let at = 0; at < positions.length; at += 3) {
    for (let k = 0; k < 3; k++) point[k] = positions[at + k];
    transformMat4(point, point, matrix);
    for (let k = 0; k < 3; k++) result[at + k] = point[k];
  }
  return result;
}
