import { distance, dot } from 'gl-matrix/esm/vec3.js';
import { boundsOf, boxCorners } from '../../math/bounds.js';
import { inverse } from '../../math/inverse.js';
import { transformPoint } from '../../math/matrices.js';
import { AXES, clamp, mix, unit, wayBetween } from '../../math/vectors.js';
import type { Camera } from '../../scene/camera.js';
import { distanceToHold } from '../../scene/distance-to-hold.js';
import { reaches, type Lens } from '../../scene/framing.js';
import type { Scene } from '../../scene/scene.js';
import { spaceMatrix, type Pipeline } from './space.js';

/** A far plane more than this many times as deep as the content runs off the picture, or the content would be a dot. */
const MAX_DEPTH_RATIO = 2;

/** What a view from outside must hold, in world space. */
export interface Outline {
  pipeline: Pipeline;
  /** The corners of a box around the content's whole motion. */
  box: number[][];
}

export function contentCorners(scene: Scene): number[][] {
  const [box] = reaches(scene);
  return box[0] <= box[3] ? boxCorners(box, box.slice(3)) : [];
}

/** The corners of a camera's view volume in world space. Corner k + 4 lies behind corner k. */
export const frustumCorners = ({ viewProjection }: Camera): number[][] =>
  boxCorners([-1, -1, -1], [1, 1, 1]).map((corner) => transformPoint(inverse(viewProjection) ?? [], corner));

/** The points to hold, in the space that is shown. They move smoothly with `space`. */
export function pointsToHold({ pipeline, box }: Outline, space: number, frustum: boolean): number[][] {
  const { camera } = pipeline;
  const matrix = spaceMatrix(pipeline, space);
  const depthOf = (point: number[]): number => -transformPoint(camera.view, point)[2];
  const contentDepth = Math.max(distance(camera.eye, camera.target), ...box.map(depthOf));
  // A far plane that is given up on is let go gradually, so that the picture never jumps.
  const deepest = Math.max(contentDepth * 1.2, 2 * MAX_DEPTH_RATIO * contentDepth - camera.far);
  const divided = Math.max(0, space - 2);
  const volume = frustumCorners(camera).map((corner, k, all) => {
    if (k < 4) return transformPoint(matrix, corner);
    const [near, far] = [all[k - 4], corner].map(depthOf);
    const held = mix(all[k - 4], corner, clamp((deepest - near) / (far - near), 0.05));
    return mix(transformPoint(matrix, held), transformPoint(matrix, corner), divided ** 8);
  });
  // The division throws what is outside the volume far away, so that is let go as the division begins.
  const undivided = spaceMatrix(pipeline, Math.min(space, 2));
  const middle = mix(volume[0], volume[7], 0.5);
  const [eye, ...corners] = [camera.eye, ...box].map((point) =>
    mix(transformPoint(undivided, point), middle, Math.min(1, divided * 2)),
  );
  // Where the frustum is not drawn, the eye comes in as it becomes the origin, and the volume as it becomes the cube.
  const comeIn = (point: number[], share: number): number[] =>
    frustum || !box.length ? point : mix(corners[0], point, clamp(share));
  return [...corners, comeIn(eye, space - 1), ...volume.map((corner) => comeIn(corner, divided * 4))].filter(
    (point) => point.every(Number.isFinite),
  );
}

/** A three-quarter view that looks across the scene's camera, in world space and in view space alike. */
export function sideOn({ camera, leftHanded }: Pipeline): number[] {
  const sight = wayBetween(camera.target, camera.eye);
  const ahead = leftHanded ? -1 : 1;
  const choices = [1, -1].flatMap((side) => [0.45, 0.9].map((z) => [side, 0.5, z * ahead]));
  const awkwardness = (back: number[]): number => {
    const way = unit(back);
    return Math.max(Math.abs(dot(way, sight)), Math.abs(way[2]) + (back[0] < 0 ? 0.15 : 0));
  };
  return choices.reduce((best, back) => (awkwardness(back) < awkwardness(best) ? back : best));
}

/** The middle of some points, as a camera with this lens sees them. */
export function middleOf(points: number[][], { axes }: Lens): number[] {
  const { min, max } = boundsOf(points.flatMap((point) => axes.map((axis) => dot(axis, point))));
  const middle = mix(min, max, 0.5);
  return AXES.map((_, k) => axes.reduce((sum, axis, j) => sum + axis[k] * middle[j], 0));
}

/** How far from its target a camera must stand to hold the points with a margin. */
export const distanceToHoldAll = (points: number[][], target: number[], lens: Lens, margin: number): number =>
  Math.max(0, ...points.map((point) => distanceToHold(point, target, lens, [1 / margin, 1 / margin])));
