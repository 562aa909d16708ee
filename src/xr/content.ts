import { cross, distance, dot, subtract } from 'gl-matrix/esm/vec3.js';
import { framesItself } from '../elements/frames-itself.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import { boxReach } from '../math/bounds.js';
import type { Matrix } from '../math/matrices.js';
import { addScaled, AXES, clamp, mix } from '../math/vectors.js';
import { castsOnFloor } from '../render/ground/extent.js';
import { survey } from '../render/ground/floor.js';
import { cameraAxes, type Camera } from '../scene/camera.js';
import { reaches } from '../scene/framing.js';
import { upAxis } from '../scene/up-axis.js';
import { metresPerUnit } from './true-size.js';

/** An author's camera names the subject: what lies within this many heights of its picture from its target. */
const SUBJECT_REACH = 1;

/** What a scene holds, measured in its own units. */
export interface Content {
  /** Turns the scene's `up` to y and the side that the page shows to z. It mirrors a left-handed scene. */
  upright: Matrix;
  /** The middle of the subject, and the point under it that is as low as anything. */
  middle: number[];
  foot: number[];
  /** The subject's longest side. */
  size: number;
  metresPerUnit?: number;
  /** The page's camera, if the content is all around it. */
  within?: Camera;
}

function uprightFor({ eye, target }: Camera, up: number[], leftHanded: boolean): Matrix {
  const [right] = cameraAxes(subtract([], eye, target) as number[], up, leftHanded);
  const back = (leftHanded ? cross([], up, right) : cross([], right, up)) as number[];
  return Float64Array.of(...[0, 1, 2].flatMap((k) => [right[k], up[k], back[k], 0]), 0, 0, 0, 1);
}

/** The part of a box that an author's camera is about, so that a wide floor does not dwarf what stands on it. */
function subjectIn(box: number[], { eye, target, projection }: Camera): number[] {
  const reach = (SUBJECT_REACH * 2 * (projection[11] ? distance(eye, target) : 1)) / Math.abs(projection[5]);
  const part = box.map((end, k) => clamp(end, target[k % 3] - reach, target[k % 3] + reach));
  const meets = target.every((aim, k) => box[k] <= aim + reach && box[k + 3] >= aim - reach);
  return meets ? part : box;
}

export function measureContent({ scene, root, viewport }: SceneDriver): Content {
  const camera = viewport.cameraNow()!;
  // The same as for a grid and a ground shadow, which must lie level.
  const [axis, sign] = upAxis(root);
  const up = AXES[axis].map((part) => part * sign);
  const [whole] = reaches(scene);
  const upright = uprightFor(camera, up, scene.leftHanded);
  if (!(whole[0] <= whole[3]))
    return { upright, middle: camera.target, foot: camera.target, size: 1, within: camera };

  const isAuthored = !framesItself(viewport);
  const box = isAuthored ? subjectIn(whole, camera) : whole;
  const [least, most] = [box.slice(0, 3), box.slice(3)];
  const middle = mix(least, most, 0.5);
  const isAround = isAuthored && camera.eye.every((part, k) => part > whole[k] && part < whole[k + 3]);
  // A box would hold what spins or is tilted above the table. A shadow's floor is exact, but knows only what casts.
  const floor = [...scene.batches.values()].every(castsOnFloor) ? survey(scene, axis, sign) : undefined;
  const lowest = floor?.level ?? boxReach(whole, [...up, 0], -1);
  return {
    upright,
    middle,
    foot: addScaled(middle, up, lowest - dot(middle, up)),
    size: Math.max(...addScaled(most, least, -1)) || 1,
    metresPerUnit: metresPerUnit(scene),
    within: isAround || root.values.controls === 'look' ? camera : undefined,
  };
}
