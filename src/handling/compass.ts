import { distance, dot, subtract } from 'gl-matrix/esm/vec3.js';
import { cameraAxes, levelAxes, type CameraPose } from '../scene/camera.js';

/** Where an eye stands as seen from its target, in radians: to the right of the front, and above the level. */
export interface Bearing {
  turn: number;
  tilt: number;
  distance: number;
}

/** The angle that differs from `angle` by whole turns and lies nearest to `near`. */
export const nearestTurn = (angle: number, near: number): number =>
  angle + 2 * Math.PI * Math.round((near - angle) / (2 * Math.PI));

/** Turns poses into bearings and back. A camera orbits its target or, where it `looks` around, turns about its eye. */
export class Compass {
  constructor(
    private readonly leftHanded: boolean,
    private readonly looks: boolean,
  ) {}

  bearingOf({ eye, target, up }: CameraPose): Bearing {
    const [east, north, pole] = levelAxes(up, this.leftHanded);
    const [right, above, back] = cameraAxes(subtract([], eye, target) as number[], up, this.leftHanded);
    return {
      turn: Math.atan2(dot(right, north), dot(right, east)),
      tilt: Math.atan2(dot(back, pole), dot(above, pole)),
      distance: distance(eye, target),
    };
  }

  pivotOf({ eye, target }: CameraPose): number[] {
    return this.looks ? eye : target;
  }

  poseAt(pivot: number[], { turn, tilt, distance }: Bearing, up: number[], tangent: number): CameraPose {
    const { sin, cos } = Math;
    const [east, north, pole] = levelAxes(up, this.leftHanded);
    const other = pivot.map((part, k) => {
      const back = (east[k] * sin(turn) - north[k] * cos(turn)) * cos(tilt) + pole[k] * sin(tilt);
      return part + back * (this.looks ? -distance : distance);
    });
    return this.looks
      ? { eye: pivot, target: other, up, tangent }
      : { eye: other, target: pivot, up, tangent };
  }
}
