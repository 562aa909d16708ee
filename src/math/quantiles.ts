import { emptyBox, type Box } from './bounds.js';

/** The bulk of a plot is what is left without this share of its points at either end of each axis. */
export const TAIL = 0.1;
/** In sizes of the bulk: how far beyond it a peak must rise to count as a pole, and how much of a pole is framed. */
export const POLE_HEIGHT = 20;
export const POLE_ROOM = 0.5;

/** So many points stand for all. */
const MAX_SAMPLES = 2048;

/** The box that leaves out this share of the finite points of an x y z list at either end of each axis. */
export function quantileBox(positions: ArrayLike<number>, share: number): Box {
  const count = positions.length / 3;
  const axes: number[][] = [[], [], []];
  for (let sample = 0; sample < Math.min(count, MAX_SAMPLES); sample++) {
    // Steps of the golden ratio fall in with no grid.
    const at = 3 * (count > MAX_SAMPLES ? Math.floor(((sample * 0.618033989) % 1) * count) : sample);
    if (isFinite(positions[at] + positions[at + 1] + positions[at + 2]))
      for (let k = 0; k < 3; k++) axes[k].push(positions[at + k]);
  }
  const box = emptyBox();
  const kept = axes[0].length;
  const skipped = Math.floor(kept * share);
  for (let k = 0; kept && k < 3; k++) {
    const sorted = Float32Array.from(axes[k]).sort();
    box[k] = sorted[skipped];
    box[k + 3] = sorted[kept - 1 - skipped];
  }
  return box;
}

export const longestSide = (box: Box): number => Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
