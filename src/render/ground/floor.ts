import { boxReach, type Box } from '../../math/bounds.js';
import { AXES, clamp } from '../../math/vectors.js';
import { reaches, sampleMotion } from '../../scene/framing.js';
import { idOf } from '../../scene/identity.js';
import { memo } from '../../scene/memo.js';
import type { Primitive } from '../../scene/primitives.js';
import type { Scene } from '../../scene/scene.js';
import { upAxis } from '../../scene/up-axis.js';
import { extentOf, type FloorAxes } from './extent.js';

/** How many vertices may be looked at: once, for each moment of a motion, and in each frame. */
const STILL_BUDGET = 2e7;
const MOVING_BUDGET = 2e5;
/** Of one instance that moves. */
const MOVING_DETAIL = 2e4;
/** How many vertices may be skinned on the CPU for a whole motion. After that, the last pose serves. */
const POSE_BUDGET = 1e6;

/** The unseen floor. It stays where it is while things move. */
export interface Floor {
  axes: FloorAxes;
  /** Its height: the lowest that anything comes. */
  level: number;
  /** The size of what stands on it, which the shadow's softness goes by. */
  scale: number;
  /** How far above it anything comes. */
  height: number;
  /** The last pose of each bent primitive that was worked out. */
  poses: WeakMap<Primitive, Float32Array>;
}

/** Finds the floor across one axis, whether or not the scene shows its shadow. */
export function survey(scene: Scene, axis: number, sign: number): Floor | undefined {
  const axes = [AXES[(axis + 1) % 3], AXES[(axis + 2) % 3], AXES[axis].map((part) => part * sign)];
  const moves = scene.timed.size > 0;
  const poses = new WeakMap<Primitive, Float32Array>();
  let poseBudget = POSE_BUDGET;
  const verticesOf = (primitive: Primitive): Float32Array => {
    const { posed, geometry } = primitive;
    if (posed && (poseBudget > 0 || !poses.has(primitive))) {
      poses.set(primitive, posed());
      poseBudget -= geometry.positions.length / 3;
    }
    return poses.get(primitive) ?? geometry.positions;
  };
  const [budget, detail] = moves ? [MOVING_BUDGET, MOVING_DETAIL] : [STILL_BUDGET, STILL_BUDGET];
  let [level, top, width, tall] = [Infinity, -Infinity, 0, 0];
  sampleMotion(scene, moves, () => {
    const box = extentOf(scene, axes, { budget, detail, below: level, verticesOf });
    level = Math.min(level, box[2]);
    top = Math.max(top, box[5]);
    width = Math.max(width, box[3] - box[0], box[4] - box[1]);
    tall = Math.max(tall, box[5] - box[2]);
  });
  if (moves) {
    // What runs away is left behind, as the camera leaves it.
    const [held] = reaches(scene);
    const span = (direction: number[]): number[] =>
      [-1, 1].map((way) => boxReach(held, [...direction, 0], way));
    const [across, along, [bottom, ceiling]] = axes.map(span);
    level = Math.max(level, bottom);
    top = Math.min(top, ceiling);
    width = Math.min(width, Math.max(across[1] - across[0], along[1] - along[0]));
    tall = Math.min(tall, ceiling - bottom);
  }
  // A crowd or a coin has a tight shadow for its width, and a pole a wide one.
  const scale = clamp(2 * tall, width / 8, Math.max(width, tall / 3));
  if (scale > 0 && scale < Infinity && level < Infinity)
    return { axes, level, scale, height: top - level, poses };
}

/** The planes of a scene's cuts, as text. It is empty where nothing is cut. */
export const cutsIn = (scene: Scene): string =>
  [...scene.batches.values()].flatMap(({ material }) => material.clip?.cuts?.regions ?? []).join();

const floors = memo<Floor | undefined>();
const extents = memo<Box>();

/** The floor of a scene that shows a shadow. It is laid again when the camera frames again, or a still mesh changes its shape or its cut. */
export function floorOf(scene: Scene): Floor | undefined {
  if (!scene.root!.values.show?.includes('shadow')) return;
  const [axis, sign] = upAxis(scene.root!);
  const shapes = scene.timed.size
    ? ''
    : [...scene.batches.values()].map(({ geometry }) => `${idOf(geometry)} ${geometry.version}`).join() +
      cutsIn(scene);
  return floors(scene, [scene.layout, axis, sign, shapes], () => survey(scene, axis, sign));
}

/** The box around what casts now, from the floor up. What has sunk through the floor takes it down. */
export const extentOn = (scene: Scene, floor: Floor): Box =>
  extents(scene, [floor, scene.meshVersion], () => {
    const box = extentOf(scene, floor.axes, {
      budget: MOVING_BUDGET,
      detail: MOVING_DETAIL,
      below: floor.level,
      verticesOf: (primitive) =>
        floor.poses.get(primitive) ?? primitive.posed?.() ?? primitive.geometry.positions,
    });
    box[2] = Math.min(box[2], floor.level);
    return box;
  });
