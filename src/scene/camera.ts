import { cross, distance, dot, length, normalize, scaleAndAdd, subtract } from 'gl-matrix/esm/vec3.js';
import { identity, normalMatrix, product, projectionOf, type Matrix } from '../math/matrices.js';
import { RADIANS } from '../math/rotation.js';
import { addScaled, clamp } from '../math/vectors.js';
import { fault, type Fault } from '../problems/fault.js';
import { clearDepth, depthRange } from './depth-range.js';
import { frameContent, type Framing } from './framing.js';
import type { ViewNode } from './nodes.js';
import { isSet, numbers, scalar } from './read.js';
import type { Scene } from './scene.js';

/** An automatic orthographic camera reaches this many times its distance. Depth is spread evenly over all of that. */
const MAX_ORTHOGRAPHIC_DEPTH = 1000;
/** Of far to near. */
const MAX_DEPTH_RATIO = 1e6;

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

/** Works out a view's camera from its attributes. */
export function resolveCamera(node: ViewNode, scene: Scene, aspect: number, state: CameraState): Camera {
  const { leftHanded } = scene;
  node = scene.lookThrough?.(node, aspect, !!state.adjust) ?? node;

  let wrong: Fault | undefined;
  const check = (valid: unknown, rule: 'fov' | 'frustum' | 'aim' | 'depth' | 'view-matrix'): boolean => {
    if (!valid) wrong ??= fault('bad-camera', rule);
    return !!valid;
  };
  const orthographic = node.values.projection === 'orthographic';
  const forAxes = node.values.eye || node.values.viewMatrix ? undefined : scene.subjects.axes?.lensFor(scene);
  const fov = forAxes && !isSet(node, 'fov') ? forAxes.fov : scalar(node, 'fov');
  const tangent = Math.tan((check(fov > 0 && fov < 180, 'fov') ? fov : 45) * (RADIANS / 2));
  let sides = numbers(node, 'frustum');
  if (sides && !check(sides[0] !== sides[1] && sides[2] !== sides[3], 'frustum')) sides = undefined;
  let near = scalar(node, 'near');
  let far = scalar(node, 'far');
  if (
    !check(
      (orthographic || !(near! <= 0 || far! <= 0)) &&
        !(orthographic ? near === far && near !== undefined : near! >= far!),
      'depth',
    )
  )
    near = far = undefined;
  // A perspective frustum's sides mean nothing until the near plane is fixed.
  if (sides && !orthographic) near ??= Math.min(1, far! / 2 || 1);
  const tangents =
    sides && !orthographic
      ? [0, 2].map((k) => Math.abs(sides[k + 1] - sides[k]) / 2 / near!)
      : [tangent * aspect, tangent];

  let eye = numbers(node, 'eye');
  let target = numbers(node, 'target');
  let up = numbers(node, 'up');
  let direction = numbers(node, 'direction');
  if (direction && !check(length(direction), 'aim')) direction = undefined;
  if (node.values.controls === 'look') {
    eye ??= [0, 0, 0];
    // The origin is under its feet, or is where it stands.
    if (!isSet(node, 'target') && !length(cross([], eye, up))) direction ??= levelAxes(up, leftHanded)[1];
  }
  const own = numbers(node, 'viewMatrix');
  // The rows of the inverse transpose are the camera's axes in the world.
  const axes = own && normalMatrix(own);
  const ownView = own && check(dot(own, axes!) > 0.5, 'view-matrix');
  if (ownView) {
    eye = [0, 3, 6].map((at) => -dot(axes!.slice(at), own.slice(12)));
    up = [1, 4, 7].map((at) => axes![at]);
    direction = [2, 5, 8].map((at) => -axes![at]);
  }
  if (eye && direction) {
    // The point to orbit around is as far ahead as the origin is, where that is ahead.
    const ahead = -dot(eye, direction) / dot(direction, direction);
    target = scaleAndAdd([], eye, direction, ahead > 1e-9 ? ahead : 1) as number[];
  }
  let deepest = Infinity;
  if (!eye || !check(distance(eye, target), 'aim')) {
    const axes = cameraAxes(autoBack(direction ?? forAxes?.direction, up, leftHanded), up, leftHanded);
    const key = `${scene.layout} ${aspect}`;
    if (state.framed?.key !== key) {
      const aim = isSet(node, 'target') ? target : undefined;
      state.framed = { key, ...frameContent(scene, { axes, tangents, orthographic }, aim) };
    }
    if (!isSet(node, 'target')) target = state.framed.target;
    eye = scaleAndAdd([], target, axes[2], state.framed.distance) as number[];
    if (orthographic) deepest = state.framed.distance * MAX_ORTHOGRAPHIC_DEPTH;
  }

  const placed = { eye, target, up, tangent };
  const pose = state.adjust?.(placed) ?? placed;
  const widening = pose.tangent! / tangent;
  const view = ownView && !state.adjust ? Float64Array.from(own) : viewMatrix(pose, leftHanded);
  const away = distance(pose.eye, pose.target);
  if (near === undefined || far === undefined) {
    const [nearest, farthest] = depthRange(scene, view).map((depth) =>
      clamp(depth, away - deepest, away + deepest),
    );
    far ??= Math.max(farthest, (near ?? (orthographic ? nearest : 0)) + away / 1e3 + Math.abs(near ?? 0));
    if (near === undefined) {
      const widened = tangents.map((each) => each * widening);
      const clear = orthographic
        ? -Infinity
        : clearDepth(scene, pose.eye, view, widened, Math.min(far / 2e3, away / 20));
      near = Math.min(Math.max(nearest, clear), far - Math.abs(far) / 1e3);
    }
  }
  const half = pose.tangent! * (orthographic ? away : near);
  const zoom = widening * (orthographic ? away / distance(eye, target) : 1);
  const volume = sides?.map((side) => side * zoom) ?? [-half * aspect, half * aspect, -half, half];
  const given = numbers(node, 'projectionMatrix');
  const projection = given ? Float64Array.from(given) : projectionOf(volume, near, far, !orthographic);
  // In 32 bits, what is this deep would be rounded past the far plane. So there is none, and depth stops short of 1.
  if (!given && !orthographic && !node.values.far && far > near * MAX_DEPTH_RATIO)
    projection[10] = 1 / MAX_DEPTH_RATIO - 1;
  const viewProjection = product(projection, view);
  return { ...pose, view, projection, viewProjection, near, far, fault: wrong };
}
