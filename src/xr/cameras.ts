import { normalize, subtract } from 'gl-matrix/esm/vec3.js';
import { inverse } from '../math/inverse.js';
import { product, projectionOf, scaling, transformPoint, type Matrix } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import type { Layout } from '../render/frame.js';
import { viewMatrix, type Camera } from '../scene/camera.js';
import { depthRange } from '../scene/depth-range.js';
import type { Scene } from '../scene/scene.js';
import type { Placement } from './placement.js';
import { forwardOf, originOf, turned } from './poses.js';

/** In metres. Nothing nearer to an eye is drawn. */
export const NEAREST = 0.02;

/** The picture that marks are laid out for: its side in CSS pixels, and its distance in longest sides of the subject. */
const LAYOUT = { side: 440, distance: 2.6, tangent: Math.tan(Math.PI / 8) };

/** The camera in the scene for a pose in the room. The lens gives only its sides: depth is fitted to the content. */
export function sceneCamera(
  scene: Scene,
  placement: Placement,
  pose: Matrix,
  lens: ArrayLike<number>,
): Camera {
  const { matrix, scale, content } = placement;
  const toScene = inverse(matrix)!;
  // Lights, fog and shaders measure in the scene's units, so the view must not scale.
  const view = product(scaling([1 / scale, 1 / scale, 1 / scale]), inverse(pose)!, matrix);
  const [nearest, farthest] = depthRange(scene, view);
  const near = Math.max(nearest, NEAREST / scale);
  const far = Math.max(farthest, near * 1.001);
  const projection = Float64Array.from(lens);
  projection[10] = (far + near) / (near - far);
  projection[14] = (2 * far * near) / (near - far);
  return {
    eye: transformPoint(toScene, originOf(pose)),
    target: content.within?.target ?? content.middle,
    up: turned(toScene, [0, scale, 0]),
    view,
    projection,
    viewProjection: product(projection, view),
    near,
    far,
  };
}

/** The camera of an eye, for what is drawn in the room's own space. */
export function roomCamera(
  pose: Matrix,
  lens: ArrayLike<number>,
  { depthNear, depthFar }: XRRenderState,
): Camera {
  const [view, projection] = [inverse(pose)!, Float64Array.from(lens)];
  const eye = originOf(pose);
  return {
    eye,
    target: addScaled(eye, forwardOf(pose), 1),
    up: [0, 1, 0],
    view,
    projection,
    viewProjection: product(projection, view),
    near: depthNear,
    far: depthFar,
  };
}

/**
 * A picture of the subject from the head's side, as the page would show it. Default lights, shadow maps, axes and grids
 * follow this one, so that both eyes agree, and nothing changes when the head merely turns or comes closer.
 */
export function layoutFor(scene: Scene, placement: Placement, head: Matrix): Layout {
  const { middle: target, size, within } = placement.content;
  const picture = { width: LAYOUT.side, height: LAYOUT.side, pixelRatio: 1 };
  if (placement.surrounds) return { ...picture, camera: within! };
  const toScene = inverse(placement.matrix)!;
  const back = normalize([], subtract([], transformPoint(toScene, originOf(head)), target));
  const away = size * LAYOUT.distance;
  const pose = { eye: addScaled(target, back, away), target, up: turned(toScene, [0, placement.scale, 0]) };
  const [near, far] = [away / 10, away * 10];
  const half = near * LAYOUT.tangent;
  const view = viewMatrix(pose, scene.leftHanded);
  const projection = projectionOf([-half, half, -half, half], near, far, true);
  return {
    ...picture,
    camera: { ...pose, view, projection, viewProjection: product(projection, view), near, far },
  };
}
