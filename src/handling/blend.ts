import { mix } from '../math/vectors.js';
import type { CameraPose } from '../scene/camera.js';
import { nearestTurn, type Compass } from './compass.js';

/** A pose on the way between two. It goes the short way round the pivot, never through it, and zooms evenly. */
export function blend(from: CameraPose, to: CameraPose, share: number, compass: Compass): CameraPose {
  const [start, end] = [from, to].map((pose) => compass.bearingOf(pose));
  const scale = (first: number, last: number): number => first * (last / first) ** share;
  const [turn, tilt] = mix([start.turn, start.tilt], [nearestTurn(end.turn, start.turn), end.tilt], share);
  return compass.poseAt(
    mix(compass.pivotOf(from), compass.pivotOf(to), share),
    { turn, tilt, distance: scale(start.distance, end.distance) },
    to.up,
    scale(from.tangent!, to.tangent!),
  );
}
