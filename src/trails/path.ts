import { clamp } from '../math/vectors.js';
import type { Past } from './past.js';

const SAMPLES_A_SECOND = 64;
const MIN_SEGMENTS = 16;
const MAX_SEGMENTS = 4096;
/** A segment that is this many times as fast as both of its neighbours is a jump, such as that of `t%2`. */
const JUMP = 5;

/** How many segments the trail of one copy has. One more, since it starts and ends between two samples. */
export const segmentsFor = (seconds: number): number =>
  clamp(Math.ceil(seconds * SAMPLES_A_SECOND), MIN_SEGMENTS, MAX_SEGMENTS) + 1;

/**
 * The times of a trail's points, from now back, and no further than to 0. All but the ends are whole multiples of a
 * power of two, so that the points stay where they are from frame to frame.
 */
function timesFor(now: number, seconds: number): number[] {
  const age = Math.abs(now);
  const span = Math.min(seconds, age);
  if (!span) return [now];
  const gap = 2 ** Math.ceil(Math.log2(span / (segmentsFor(seconds) - 1)));
  const times = [age];
  for (let count = Math.ceil(age / gap) - 1; count * gap > age - span; count--) {
    times.push(count * gap);
    // Late enough, doubles can no longer count such gaps.
    if (times.length >= segmentsFor(seconds)) break;
  }
  return [...times, age - span].map((time) => time * Math.sign(now));
}

/** Where a mesh's copies have been. Segment `k * copies + copy` joins a copy's point k to the one before it in time. */
export class Path {
  points = new Float64Array();
  /** r g b for each copy: for each time if `colorsChange`, else once. */
  colors = new Float32Array();
  colorsChange = false;
  copies = 0;
  /** How many segments have points. The rest wait for more time to pass. */
  length = 0;
  /** For each time, how much of the head's width is left. */
  private shares: number[] = [];
  private times: number[] = [];

  trace(past: Past, copies: number, now: number, seconds: number): void {
    const times = (this.times = timesFor(now, seconds));
    const room = (segmentsFor(seconds) + 1) * copies * 3;
    if (this.points.length !== room)
      [this.points, this.colors] = [new Float64Array(room), new Float32Array(room)];
    this.copies = copies;
    this.length = (times.length - 1) * copies;
    this.colorsChange = past.hasChangingColor;
    this.shares = times.map((time) => Math.sqrt(Math.max(0, 1 - Math.abs(now - time) / seconds)));
    times.forEach((time, k) => {
      past.writePoints(time, this.points, k * copies * 3);
      if (!k || this.colorsChange) past.writeColors(time, this.colors, k * copies * 3);
    });
  }

  /** A segment's share of the head's width: 0 where there is nothing to draw. */
  widthOf(segment: number): number {
    const { copies } = this;
    const speed = this.speedOf(segment);
    const around = Math.max(this.speedOf(segment - copies) || 0, this.speedOf(segment + copies) || 0);
    return speed > 0 && speed <= around * JUMP ? this.shares[Math.floor(segment / copies)] : 0;
  }

  private speedOf(segment: number): number {
    const { points, copies, times } = this;
    if (segment < 0 || segment >= this.length) return NaN;
    const [from, to, k] = [segment * 3, (segment + copies) * 3, Math.floor(segment / copies)];
    const x = points[to] - points[from];
    const y = points[to + 1] - points[from + 1];
    const z = points[to + 2] - points[from + 2];
    const speed = Math.sqrt(x * x + y * y + z * z) / Math.abs(times[k] - times[k + 1]);
    return speed < Infinity ? speed : NaN;
  }
}
