import { cross, distance, dot, length, scaleAndAdd } from 'gl-matrix/esm/vec3.js';
import { normalMatrix, product, projectionOf, type Matrix } from '../math/matrices.js';
import { RADIANS } from '../math/rotation.js';
import { clamp } from '../math/vectors.js';
import { fault, type Fault } from '../problems/fault.js';
import { autoBack, cameraAxes, levelAxes, viewMatrix, type Camera, type CameraState } from './camera.js';
import { clearDepth, depthRange } from './depth-range.js';
import { frameContent } from './framing.js';
import type { ViewNode } from './nodes.js';
import { isSet, numbers, scalar } from './read.js';
import type { Scene } from './scene.js';

/** An automatic orthographic camera reaches this many times its distance. Depth is spread evenly over all of that. */
const MAX_ORTHOGRAPHIC_DEPTH = 1000;
/** Of far to near. */
const MAX_DEPTH_RATIO = 1e6;

/** Notes a rule that the attributes break, and says whether they keep it. */
type Check = (valid: unknown, rule: 'fov' | 'frustum' | 'aim' | 'depth' | 'view-matrix') => boolean;

/** What the attributes say of the projection. What is left out or wrong is missing. */
interface Optics {
  orthographic: boolean;
  /** Of half the `fov`. */
  tangent: number;
  /** Of half the angles of view, across and up. */
  tangents: number[];
  /** From `frustum`. */
  sides?: number[];
  near?: number;
  far?: number;
}

function opticsOf(node: ViewNode, fov: number, aspect: number, check: Check): Optics {
  const orthographic = node.values.projection === 'orthographic';
  const tangent = Math.tan((check(fov > 0 && fov < 180, 'fov') ? fov : 45) * (RADIANS / 2));
  let sides = numbers(node, 'frustum');
  if (sides && !check(sides[0] !== sides[1] && sides[2] !== sides[3], 'frustum')) sides = undefined;
  let near = scalar(node, 'near');
  let far = scalar(node, 'far');
  const isWrong = orthographic
    ? near === far && near !== undefined
    : near! <= 0 || far! <= 0 || near! >= far!;
  if (!check(!isWrong, 'depth')) near = far = undefined;
  // A perspective frustum's sides mean nothing until the near plane is fixed.
  if (sides && !orthographic) near ??= Math.min(1, far! / 2 || 1);
  const tangents =
    sides && !orthographic
      ? [0, 2].map((k) => Math.abs(sides[k + 1] - sides[k]) / 2 / near!)
      : [tangent * aspect, tangent];
  return { orthographic, tangent, tangents, sides, near, far };
}

/** What the attributes say of the pose. An automatic camera has no `eye`. */
interface Aim {
  eye?: number[];
  target: number[];
  up: number[];
  direction?: number[];
  /** From `view-matrix`. */
  ownView?: number[];
}

function aimOf(node: ViewNode, leftHanded: boolean, check: Check): Aim {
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
  const ownView = own && check(dot(own, axes!) > 0.5, 'view-matrix') ? own : undefined;
  if (ownView) {
    eye = [0, 3, 6].map((at) => -dot(axes!.slice(at), ownView.slice(12)));
    up = [1, 4, 7].map((at) => axes![at]);
    direction = [2, 5, 8].map((at) => -axes![at]);
  }
  if (eye && direction) {
    // The point to orbit around is as far ahead as the origin is, where that is ahead.
    const ahead = -dot(eye, direction) / dot(direction, direction);
    target = scaleAndAdd([], eye, direction, ahead > 1e-9 ? ahead : 1) as number[];
  }
  if (eye && !check(distance(eye, target), 'aim')) eye = undefined;
  return { eye, target, up, direction, ownView };
}

/** The near and far planes. Those that are not given are fitted to the content, within `deepest` of the target. */
function planesOf(
  scene: Scene,
  { orthographic, tangents, near, far }: Optics,
  { eye, view, away, widening }: { eye: number[]; view: Matrix; away: number; widening: number },
  deepest: number,
): number[] {
  if (near !== undefined && far !== undefined) return [near, far];
  const [nearest, farthest] = depthRange(scene, view).map((depth) =>
    clamp(depth, away - deepest, away + deepest),
  );
  far ??= Math.max(farthest, (near ?? (orthographic ? nearest : 0)) + away / 1e3 + Math.abs(near ?? 0));
  if (near !== undefined) return [near, far];
  const widened = tangents.map((each) => each * widening);
  const clear = orthographic
    ? -Infinity
    : clearDepth(scene, eye, view, widened, Math.min(far / 2e3, away / 20));
  return [Math.min(Math.max(nearest, clear), far - Math.abs(far) / 1e3), far];
}

/** Works out a view's camera from its attributes. */
export function resolveCamera(node: ViewNode, scene: Scene, aspect: number, state: CameraState): Camera {
  const { leftHanded } = scene;
  node = scene.lookThrough?.(node, aspect, !!state.adjust) ?? node;

  let wrong: Fault | undefined;
  const check: Check = (valid, rule) => {
    if (!valid) wrong ??= fault('bad-camera', rule);
    return !!valid;
  };
  const forAxes = node.values.eye || node.values.viewMatrix ? undefined : scene.subjects.axes?.lensFor(scene);
  const fov = forAxes && !isSet(node, 'fov') ? forAxes.fov : scalar(node, 'fov');
  const optics = opticsOf(node, fov, aspect, check);
  const { orthographic, tangent, tangents, sides } = optics;
  const aim = aimOf(node, leftHanded, check);
  const { up, direction, ownView } = aim;

  let { eye, target } = aim;
  let deepest = Infinity;
  if (!eye) {
    const axes = cameraAxes(autoBack(direction ?? forAxes?.direction, up, leftHanded), up, leftHanded);
    const key = `${scene.layout} ${aspect}`;
    const fixed = isSet(node, 'target') ? target : undefined;
    if (state.framed?.key !== key)
      state.framed = { key, ...frameContent(scene, { axes, tangents, orthographic }, fixed) };
    target = fixed ?? state.framed.target;
    eye = scaleAndAdd([], target, axes[2], state.framed.distance) as number[];
    if (orthographic) deepest = state.framed.distance * MAX_ORTHOGRAPHIC_DEPTH;
  }

  const placed = { eye, target, up, tangent };
  const pose = state.adjust?.(placed) ?? placed;
  const widening = pose.tangent! / tangent;
  const view = ownView && !state.adjust ? Float64Array.from(ownView) : viewMatrix(pose, leftHanded);
  const away = distance(pose.eye, pose.target);
  const [near, far] = planesOf(scene, optics, { eye: pose.eye, view, away, widening }, deepest);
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
