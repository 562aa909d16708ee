import { prefersStillness } from '../elements/playback.js';
import { Motion } from './motion.js';
import { turnBy, type Steering } from './steering.js';

/** The speed of a flick is that of its last moves, within this time of its end. Fewer than three tell too little. */
const FLICK_MS = 100;
const FEWEST_MOVES = 3;
/** The speed falls to 1/e in this many seconds. */
const DECAY = 0.2;
/** In radians a second. Slower than the least, the reader was putting it down with care. */
const LEAST_SPEED = 0.3;
const MOST_SPEED = 10;
/** It stops when it has this many radians left to go. */
const REMAINDER = 1e-3;

/** Lets a turn run on after a flick. */
export class Inertia {
  private moves: { time: number; angles: number[] }[] = [];
  private readonly coasting = new Motion();

  constructor(private readonly steering: Steering) {}

  note(time: number, angles: number[]): void {
    this.moves = [...this.movesBefore(time), { time, angles }];
  }

  release(time: number): void {
    const moves = this.movesBefore(time);
    this.halt();
    if (moves.length < FEWEST_MOVES || prefersStillness()) return;
    const way = [0, 1].map((k) => moves.slice(1).reduce((sum, { angles }) => sum + angles[k], 0));
    const length = Math.hypot(...way);
    const speed = Math.min((length * 1000) / (time - moves[0].time), MOST_SPEED);
    if (!(speed > LEAST_SPEED)) return;
    let left = speed * DECAY;
    this.coasting.start((seconds) => {
      if (!this.steering.viewport.driver) return false;
      const before = left;
      left = speed * DECAY * Math.exp(-seconds / DECAY);
      turnBy(
        this.steering,
        way.map((part) => (part / length) * (before - left)),
      );
      return left > REMAINDER;
    });
  }

  halt(): void {
    this.moves = [];
    this.coasting.stop();
  }

  private movesBefore(time: number): Inertia['moves'] {
    return this.moves.filter((move) => time - move.time <= FLICK_MS);
  }
}
