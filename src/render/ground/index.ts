import { dot, length, normalize } from 'gl-matrix/esm/vec3.js';
import { boxReach, growBox, type Box } from '../../math/bounds.js';
import { addScaled } from '../../math/vectors.js';
import { distancesToHold, reaches, sidesOf, type Framing, type Lens } from '../../scene/framing.js';
import { idOf } from '../../scene/identity.js';
import type { SceneSubjects } from '../../scene/primitives.js';
import type { Scene } from '../../scene/scene.js';
import type { Frame } from '../frame.js';
import { liveState } from '../shadows/casters.js';
import type { GroundPass } from '../slots.js';
import { cutsIn, extentOn, floorOf } from './floor.js';
import { paintShadow } from './paint.js';
import { patchFor, ShadowMap, SPREAD } from './shadow-map.js';

// `show="shadow"`: a soft shadow on an unseen floor.

function prepare(frame: Frame): ReturnType<GroundPass['prepare']> {
  const { gpu, scene } = frame;
  const floor = floorOf(scene);
  const box = floor && extentOn(scene, floor);
  if (!floor || !box || !(box[0] <= box[3])) return;
  const patch = patchFor(floor, box);
  const map = gpu.use(`floor ${idOf(scene)} ${patch.size}`, () => new ShadowMap(gpu, patch.size));
  map.update(frame, floor, patch, `${idOf(box)} ${liveState(frame)}`);
  return (picture) => paintShadow(picture, floor, patch, map.blurred.color!);
}

/** A shadow fades out toward its rim, so it needs no margin as the meshes do. */
function distanceFor(scene: Scene, lens: Lens, { target, distance }: Framing): number {
  const floor = floorOf(scene);
  if (!floor) return distance;
  const up = floor.axes[2];
  const sides = sidesOf(lens, 1);
  const levelled = sides.map((side) => addScaled(side, up, -dot(side, up)));
  const [whole, ...found] = reaches(
    scene,
    levelled.map((side) => normalize([], side) as number[]),
  );
  // The camera does not follow a cut, so it leaves room for the floor to go down as one moves.
  const level = cutsIn(scene) ? boxReach(whole, [...up, 0], -1) : floor.level;
  const rims = sides.map(
    (side, k) =>
      length(levelled[k]) * (found[k] + SPREAD * floor.scale) +
      Math.max(dot(side, up) * floor.level, dot(side, up) * level),
  );
  return Math.max(distance, ...distancesToHold(lens, 1, rims, target));
}

function widen(scene: Scene, box: Box): void {
  const floor = floorOf(scene);
  if (!floor || !(box[0] <= box[3])) return;
  const { axes, level, scale } = floor;
  const middle = [0, 1, 2].map((k) => (box[k] + box[k + 3]) / 2);
  growBox(box, addScaled(middle, axes[2], level - dot(middle, axes[2])), 0);
  for (const corner of [box.slice(0, 3), box.slice(3)]) growBox(box, corner, SPREAD * scale);
}

export default { prepare, distanceFor, widen } satisfies GroundPass & SceneSubjects['ground'];
