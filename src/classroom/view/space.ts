import { fromQuat } from 'gl-matrix/esm/mat4.js';
import { fromMat3, normalize, slerp } from 'gl-matrix/esm/quat.js';
import { distance } from 'gl-matrix/esm/vec3.js';
import { inverse } from '../../math/inverse.js';
import { FLIP_Z, IDENTITY, product, type Matrix } from '../../math/matrices.js';
import { clamp, mix } from '../../math/vectors.js';
import { cameraAxes, type Camera } from '../../scene/camera.js';

/** What the spaces of one scene are made from, at one moment. */
export interface Pipeline {
  /** The subject's. */
  model: Matrix;
  camera: Camera;
  leftHanded: boolean;
}

/** A share of the way from no transform to this one. It turns along an arc, so that nothing shrinks on the way. */
function partOf(matrix: Matrix, share: number): Matrix {
  if (share <= 0 || share >= 1) return share > 0 ? matrix : IDENTITY;
  const axes = cameraAxes([...matrix.slice(8, 11)], [...matrix.slice(4, 7)], false);
  const turn = normalize([], fromMat3([], axes.flat()));
  const rest = product(inverse(fromQuat([], turn))!, matrix);
  const partial = product(fromQuat([], slerp([], [0, 0, 0, 1], turn, share)), mix(IDENTITY, rest, share));
  for (let k = 12; k < 15; k++) partial[k] = matrix[k] * share;
  return partial;
}

/** The depth at which the morph to NDC is half done when its number is. */
const pivotDepth = ({ eye, target, projection, near, far }: Camera): number =>
  projection[11] ? clamp(distance(eye, target), near, far) : 1;

/**
 * From world space to a space from 0 to 3. Where a step changes handedness, the space is drawn with its z axis
 * reversed, which is how it truly looks; the scene does not turn inside out on the way.
 */
export function spaceMatrix({ model, camera, leftHanded }: Pipeline, space: number): Matrix {
  if (space < 1) return product(partOf(model, space), inverse(model)!);
  const hand = leftHanded ? FLIP_Z : IDENTITY;
  if (space <= 2) return partOf(product(hand, camera.view), space - 1);
  // Mixing homogeneous matrices moves every point along a straight line, and keeps straight lines straight.
  const projection = product(FLIP_Z, camera.projection).map((entry) => entry / pivotDepth(camera));
  return product(hand, mix(IDENTITY, projection, space - 2), camera.view);
}

/** Which way the z axis of a space is drawn: 1, -1, or between while it flips. */
export function zAxisOf({ leftHanded }: Pipeline, space: number): number {
  const flip = (from: number): number => 1 - 2 * clamp(space - from);
  return flip(2) * (leftHanded ? flip(1) : 1);
}

/**
 * The plane, in world space, behind which nothing is drawn once the division by w has begun. It sweeps up
 * from far behind the eye to the near plane, always ahead of where w is zero.
 */
export function cutPlane({ camera }: Pipeline, divided: number): number[] {
  const { view, projection: p } = camera;
  const near = p[11] ? p[14] / (p[10] - 1) : (p[14] + 1) / p[10];
  const reach = p[11] ? pivotDepth(camera) : distance(camera.eye, camera.target);
  const behind = (reach * (1 - divided) ** 6) / divided / 4;
  return [-view[2], -view[6], -view[10], -view[14] - near + behind];
}
