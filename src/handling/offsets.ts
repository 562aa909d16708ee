import { addScaled, clamp } from '../math/vectors.js';
import type { CameraPose } from '../scene/camera.js';
import type { ViewNode } from '../scene/nodes.js';
import { nearestTurn, type Compass } from './compass.js';
import { angleRange, distanceRange, including, type Range } from './ranges.js';

/** Just short of straight up or down, where the picture would spin. */
const MAX_TILT = 1.57;

/** Where an angle that goes on and on has come to, if it turns back at each end of a range. */
function swing(angle: number, [least, most]: Range): number {
  const width = most - least;
  return width ? most - Math.abs((Math.abs(angle - least) % (2 * width)) - width) : least;
}

/** The reader's orbit, pan and zoom. They are offsets, so the camera's attributes and formulas still apply. */
export class Offsets {
  turn = 0;
  tilt = 0;
  shift = [0, 0, 0];
  /** The factor on the distance. */
  retreat = 1;
  /** The factor on the tangent of half the angle of view. */
  widening = 1;
  /** How far `spin` turned the last pose. */
  spun = 0;

  /** Drops the pan and the zoom. */
  recentre(): void {
    this.shift = [0, 0, 0];
    this.retreat = this.widening = 1;
  }

  /** `spin` is a further turn. An automatic camera starts within the ranges, and they give way to the author's own. */
  apply(pose: CameraPose, compass: Compass, node: ViewNode, isAutomatic: boolean, spin: number): CameraPose {
    const start = compass.bearingOf(pose);
    const tilts = angleRange(node, 'tiltRange') ?? [-Infinity, Infinity];
    const turns = angleRange(node, 'turnRange');
    if (turns) start.turn = nearestTurn(start.turn, (turns[0] + turns[1]) / 2);
    if (isAutomatic) {
      start.tilt = clamp(start.tilt, ...tilts);
      start.turn = clamp(start.turn, ...(turns ?? [-Infinity, Infinity]));
      start.distance = clamp(start.distance, ...(distanceRange(node) ?? [0, Infinity]));
    }
    // What goes past an end is forgotten, so that the way back starts at once.
    const tilt = clamp(clamp(start.tilt + this.tilt, ...including(tilts, start.tilt)), -MAX_TILT, MAX_TILT);
    this.tilt = tilt - start.tilt;
    this.spun = spin;
    if (turns) {
      const reach = including(turns, start.turn);
      const turn = clamp(start.turn + this.turn, ...reach);
      this.turn = turn - start.turn;
      this.spun = swing(turn + spin, reach) - turn;
    }
    return compass.poseAt(
      addScaled(compass.pivotOf(pose), this.shift, 1),
      { turn: start.turn + this.turn + this.spun, tilt, distance: start.distance * this.retreat },
      pose.up,
      pose.tangent! * this.widening,
    );
  }
}
