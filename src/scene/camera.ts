import { cross, dot, length, normalize, subtract } from 'gl-matrix/esm/vec3.js';
import { identity, type Matrix } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import type { Fault } from '../problems/fault.js';
import type { Framing } from './framing.js';

/** Where a camera stands. */
export interface CameraPose {
  eye: number[];
  target: number[];
  up: number[];
  /** Of half its `fov`. */
  tangent?: number;
}

export interface Camera extends CameraPose {
  view: Matrix;
  projection: Matrix;
  /** projection · view. */
  viewProjection: Matrix;
  near: number;
  far: number;
  /** Whether it shows the scene mirrored, so that front faces run the other way. */
  mirrored?: boolean;
  /** The first thing that is wrong with the attributes. A working camera stands in. */
  fault?: Fault;
}

/** What a view keeps from frame to frame. */
export interface CameraState {
  /** The automatic framing, and what it was made for. */
  framed?: Framing & { key: string };
  /** Moves the camera from where the attributes put it, as the controls do. */
  adjust?: (pose: CameraPose) => CameraPose;
}

/** From an automatic camera's target toward its eye: a three-quarter view from above, unless it is given a direction. */
export function autoBack(direction: number[] | undefined, up: number[], leftHanded: boolean): number[] {
  const back = [0.6, 0.5, leftHanded ? -1 : 1];
  const below = Math.min(0, dot(back, up) / dot(up, up) || 0);
  return direction?.map((part) => -part) ?? addScaled(back, up, -2 * below);
}

/** Right, up and back, for a camera that looks along -back. In a left-handed world, right is the other way. */
export function cameraAxes(back: number[], up: number[], leftHanded: boolean): number[][] {
  const hand = leftHanded ? -1 : 1;
  back = normalize([], back) as number[];
  // Looking along `up`, the picture is turned as if the camera had come from the front.
  const right = [up, [0, 0, -hand * Math.sign(back[1])], [0, 1, 0]]
    .map((guess) => cross([], normalize([], guess), back) as number[])
    .find((axis) => length(axis) > 1e-9)!;
  normalize(right, right);
  return [right.map((part) => part * hand), cross([], back, right) as number[], back];
}

/** Right, ahead and up, for a level camera at the front. */
export const levelAxes = (up: number[], leftHanded: boolean): number[][] =>
  cameraAxes(length(up) ? up : [0, 1, 0], up, leftHanded);

export function viewMatrix({ eye, target, up }: CameraPose, leftHanded: boolean): Matrix {
  const view = identity();
  cameraAxes(subtract([], eye, target) as number[], up, leftHanded).forEach((axis, row) =>
    [...axis, -dot(axis, eye)].forEach((part, column) => (view[column * 4 + row] = part)),
  );
  return view;
}
