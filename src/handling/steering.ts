import type { Viewport } from '../elements/viewport.js';
import type { CameraPose } from '../scene/camera.js';
import type { Offsets } from './offsets.js';

/** The camera, as the reader's gestures reach it. */
export interface Steering {
  readonly viewport: Viewport;
  /** Whether it looks around from one place. */
  readonly looks: boolean;
  /** Makes a change of the reader's, and tells the page. */
  steer(change: (offsets: Offsets) => void): void;
  /** Eases from a pose to wherever the camera belongs. `shown` runs for each pose on the way. */
  glideFrom(from: CameraPose, seconds: number, shown?: (share: number) => void): void;
}

/** A place in the picture: x to the right and y up, each from -1 to 1. */
export type Spot = [number, number];

/** What gestures mean for one kind of camera. */
export interface Moves {
  /** How a drag between two spots changes the turn and the tilt. */
  anglesOf(from: Spot, to: Spot): number[];
  /** A drag of two fingers, or with Shift. */
  pan(from: Spot, to: Spot): void;
  /** Shows `factor` times as much, and keeps what is at a spot there. */
  zoom(factor: number, spot: Spot): void;
  /** A double click. Returns false where it finds no use. */
  focus(spot: Spot): boolean;
}

export const turnBy = (steering: Steering, [turn, tilt]: number[]): void =>
  steering.steer((offsets) => {
    offsets.turn += turn;
    offsets.tilt += tilt;
  });
