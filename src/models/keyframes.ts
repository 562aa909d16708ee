import type { Channel, Clip, Keyframes } from '../formats/shared/model.js';

/** A clip loops, but its very end shows the last key. */
export const timeIn = ({ duration }: Clip, time: number): number =>
  time === duration ? time : duration ? time - Math.floor(time / duration) * duration : 0;

/** Writes a channel's value at a time into `out`. Before the first key and after the last, it holds still. */
export function sampleChannel(
  out: Float32Array | Float64Array,
  { times, values, interpolation, path }: Keyframes & Partial<Pick<Channel, 'path'>>,
  time: number,
): void {
  let key = 0;
  for (let last = times.length - 1; key < last;) {
    const middle = (key + last + 1) >> 1;
    if (times[middle] <= time) key = middle;
    else last = middle - 1;
  }
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, (time - times[key]) / span) : 0;
  const size = out.length;

  if (interpolation === 'CUBICSPLINE') {
    // Each key is an in-tangent, a value and an out-tangent.
    const from = (key * 3 + 1) * size;
    const to = (next * 3 + 1) * size;
    const rise = t * t * (3 - 2 * t);
    for (let i = 0; i < size; i++) {
      const slopes = (1 - t) * values[from + size + i] - t * values[to - size + i];
      out[i] = (1 - rise) * values[from + i] + rise * values[to + i] + span * t * (1 - t) * slopes;
    }
  } else {
    const from = key * size;
    const to = next * size;
    let fromWeight = 1 - t;
    let toWeight = t;
    if (path === 'rotation') {
      // Spherical interpolation, the short way round.
      let cosine = 0;
      for (let i = 0; i < 4; i++) cosine += values[from + i] * values[to + i];
      if (Math.abs(cosine) < 0.9999) {
        const angle = Math.acos(Math.abs(cosine));
        fromWeight = Math.sin(fromWeight * angle) / Math.sin(angle);
        toWeight = Math.sin(toWeight * angle) / Math.sin(angle);
      }
      if (cosine < 0) toWeight = -toWeight;
    }
    for (let i = 0; i < size; i++) out[i] = fromWeight * values[from + i] + toWeight * values[to + i];
  }

  if (path === 'rotation') {
    const length = Math.sqrt(out[0] ** 2 + out[1] ** 2 + out[2] ** 2 + out[3] ** 2) || 1;
    for (let i = 0; i < 4; i++) out[i] /= length;
  }
}
