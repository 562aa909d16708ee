import { squaredDistance } from 'gl-matrix/esm/vec3.js';
import { boxReach, emptyBox, growBox } from '../math/bounds.js';
import type { Matrix } from '../math/matrices.js';
import { newSphere, reachAlong } from '../math/spheres.js';
import { AXES } from '../math/vectors.js';
import type { Scene } from './scene.js';

/** The room before and behind the content, as a share of its depth. An author's vertex shader may need much more. */
const ROOM = 1 / 8;
const SHADER_ROOM = 8;
/** Boxes alone bring the near plane in by no more than this factor, since that costs depth precision. */
const MAX_GUESS = 100;

const sphere = newSphere();

/** Whether the picture shows where the near and far planes are. */
export const showsDepth = ({ batches }: Scene): boolean =>
  [...batches.values()].some(({ material }) => material.shading === 'depth');

/** The nearest and farthest depth of the scene, with room to spare. */
export function depthRange(scene: Scene, view: Matrix): number[] {
  const all = emptyBox();
  let room = ROOM;
  for (const corner of scene.subjects.axes?.cornersIn(scene) ?? []) growBox(all, corner, 0);
  for (const batch of scene.batches.values()) {
    if (batch.material.clip?.cube) continue;
    // In a group's space the box is quick to place but looser, which must not show.
    const box = batch.parentMatrix && showsDepth(scene) ? batch.boxAround(batch.worldMatrices) : batch.box;
    if (box[0] <= box[3]) for (const corner of [box, box.subarray(3)]) growBox(all, corner, 0);
    if (batch.material.customShader?.movesVertices) room = SHADER_ROOM;
  }
  scene.subjects.ground?.widen(scene, all);
  const [near, far] = [1, -1].map((sign) => -boxReach(all, [view[2], view[6], view[10], view[14]], sign));
  room = room * (far - near) || 1;
  return near <= far ? [near - room, far + room] : [0.1, 100];
}

/** Whether a camera's planes lie as far apart as they do when boxes have left the near one in doubt. */
export const isNearGuessed = ({ near, far }: { near: number; far: number }): boolean =>
  near > 0 && far > near * 1e5;

/**
 * The greatest depth, up to `limit`, before which a perspective camera sees nothing. `tangents` are those of half
 * its angles of view.
 */
export function clearDepth(
  scene: Scene,
  eye: number[],
  view: Matrix,
  tangents: number[],
  limit: number,
): number {
  // A point in the picture's corner is this many times as far away as it is deep.
  const slant = Math.hypot(1, ...tangents);
  const least = limit / MAX_GUESS;
  let clear = limit;
  for (const batch of scene.batches.values())
    if (eye.every((part, k) => Math.max(batch.box[k] - part, part - batch.box[k + 3]) < clear * slant))
      for (let instance = 0; instance < batch.count; instance++) {
        batch.sphereOf(instance, sphere);
        if (!(squaredDistance(sphere, eye) < (sphere[3] + clear * slant) ** 2)) continue;
        const { geometry } = batch;
        const model = batch.worldMatrixOf(instance);
        const gaps = AXES.map(
          (axis, k) => Math.abs(sphere[k] - eye[k]) - reachAlong(sphere, geometry.bounds, model, 0, axis),
        );
        const depth = Math.max(...gaps) / slant;
        clear = Math.min(
          clear,
          depth > least
            ? depth
            : (scene.subjects.visibility?.nearestDepth(geometry, model, view, tangents, limit) ?? least),
        );
      }
  return clear;
}
