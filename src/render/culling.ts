import type { Batch } from '../scene/batch.js';
import { boxOf, boxReach, sphere } from '../scene/extent.js';
import { memo } from '../scene/memo.js';
import type { Frame } from './frame.js';

const knownPlanes = memo<number[][]>();

/** The six planes of the view volume, facing in. The sides are let out, for wide lines and large points. */
export const planesOf = ({ camera: { clip }, uncut }: Frame): number[][] =>
  knownPlanes(clip, [uncut], () =>
    (uncut ? [] : [0, 1, 2, 3, 4, 5]).map((side) => {
      const slack = side < 4 ? 1.1 : 1;
      const plane = [0, 4, 8, 12].map(
        (at) => clip[at + 3] * slack + clip[at + (side >> 1)] * (side % 2 ? 1 : -1),
      );
      const length = Math.hypot(plane[0], plane[1], plane[2]);
      return plane.map((part) => part / length);
    }),
  );

/** Above 0 where all of a batch is in view, below 0 where none is, and 0 where some may be. */
export function batchInView(planes: number[][], batch: Batch): number {
  const box = boxOf(batch);
  let inside = 1;
  // An author's shader may put vertices anywhere.
  if (!batch.material.extras?.shader)
    for (const plane of planes) {
      if (boxReach(box, plane, 1) < 0) return -1;
      if (boxReach(box, plane, -1) < 0) inside = 0;
    }
  return inside;
}

/** Whether the row that was last given to `sphereOfRow` may be in view. */
export function sphereInView(planes: number[][]): boolean {
  for (const p of planes)
    if (p[0] * sphere[0] + p[1] * sphere[1] + p[2] * sphere[2] + p[3] < -sphere[3]) return false;
  return true;
}
