import { RADIANS } from '../math/rotation.js';
import { clamp } from '../math/vectors.js';
import { including, type Range } from './ranges.js';
import { turnBy, type Moves, type Spot, type Steering } from './steering.js';

/** The vertical angles of view that zooming reaches, in degrees. */
const FOV_RANGE = [10, 100];

/** `controls="look"`. The eye stays, the reader holds the surroundings, and zooming changes the lens. */
export class Look implements Moves {
  constructor(private readonly steering: Steering) {}

  anglesOf(from: Spot, to: Spot): number[] {
    const [start, end] = [from, to].map((spot) => this.directionOf(spot));
    return [end[0] - start[0], end[1] - start[1]];
  }

  pan(from: Spot, to: Spot): void {
    turnBy(this.steering, this.anglesOf(from, to));
  }

  zoom(factor: number, spot: Spot): void {
    const tangent = this.steering.viewport.cameraNow()!.tangent!;
    const tangents = FOV_RANGE.map((fov) => Math.tan((fov * RADIANS) / 2)) as Range;
    this.steering.steer((offsets) => {
      factor = clamp(tangent * factor, ...including(tangents, tangent / offsets.widening)) / tangent;
      const [turn, tilt] = this.anglesOf(spot, [spot[0] * factor, spot[1] * factor]);
      offsets.widening *= factor;
      offsets.turn += turn;
      offsets.tilt += tilt;
    });
  }

  focus(): boolean {
    return false;
  }

  /** The angles from the picture's middle to a spot, across and up. */
  private directionOf([x, y]: Spot): number[] {
    const { projection } = this.steering.viewport.cameraNow()!;
    return [Math.atan(x / projection[0]), Math.atan(y / projection[5])];
  }
}
