import { clamp } from '../math/vectors.js';
import type { Matrix } from '../math/matrices.js';
import { isHollow } from './blending.js';
import type { Draw } from './queue.js';
import { kindOf, Regrouping } from './regroup.js';

/** The grid has about this many cells across an instance, and at most so many across the picture. */
const CELLS_ACROSS = 5;
const MAX_CELLS = 512;

/** For each sphere, the left, right, bottom and top of what it may cover, from 0 to 1 across the picture. */
export function screenBoxes(spheres: Float64Array, clip: Matrix): Float64Array {
  const boxes = new Float64Array(spheres.length);
  const depthScale = Math.hypot(clip[3], clip[7], clip[11]);
  for (let at = 0; at < spheres.length; at += 4) {
    const x = spheres[at];
    const y = spheres[at + 1];
    const z = spheres[at + 2];
    const w = clip[3] * x + clip[7] * y + clip[11] * z + clip[15];
    const nearest = w - spheres[at + 3] * depthScale;
    for (let row = 0; row < 2; row++) {
      // A point of the sphere is off its middle by (row - middle × w row) · offset / its own w.
      const middle = (clip[row] * x + clip[row + 4] * y + clip[row + 8] * z + clip[row + 12]) / w;
      let slope = 0;
      for (let k = 0; k < 12; k += 4) {
        const part = clip[row + k] - middle * clip[3 + k];
        slope += part * part;
      }
      const reach = (spheres[at + 3] * Math.sqrt(slope)) / nearest;
      boxes[at + row * 2] = nearest > 0 ? clamp((middle - reach + 1) / 2, 0, 1) : 0;
      boxes[at + row * 2 + 1] = nearest > 0 ? clamp((middle + reach + 1) / 2, 0, 1) : 1;
    }
  }
  return boxes;
}

/**
 * Sorting deals batches into each other, and each change is a draw call. This moves each instance to the earliest run
 * of its kind that comes after all it may cover in the picture, which leaves every pixel as it was.
 */
export function inFewerRuns(runs: Draw[], spheres: Float64Array, clip: Matrix): Draw[] {
  const kinds = runs.map(kindOf);
  const placesOf = new Map<number, number[]>();
  for (const kind of kinds) if (!placesOf.has(kind)) placesOf.set(kind, []);
  if (placesOf.size === runs.length) return runs;
  const boxes = screenBoxes(spheres, clip);
  let area = 0;
  for (let at = 0; at < boxes.length; at += 4)
    area += (boxes[at + 1] - boxes[at]) * (boxes[at + 3] - boxes[at + 2]);
  const side = Math.min(MAX_CELLS, Math.ceil(CELLS_ACROSS / Math.sqrt((area * 4) / boxes.length)));
  const stride = side + 1;
  /** For each cell, the place of the last group that may cover it. */
  const covered = new Int32Array(stride * stride).fill(-1);
  const regrouping = new Regrouping(runs);
  let at = 0;
  runs.forEach((run, index) => {
    const places = placesOf.get(kinds[index])!;
    // A run draws all its insides before any outside, so a hollow instance cannot join one that it covers.
    const gap = isHollow(run.batch) ? 1 : 0;
    for (let k = 0; k < run.count; k++, at += 4) {
      const left = (boxes[at] * side) | 0;
      const right = (boxes[at + 1] * side) | 0;
      const bottom = ((boxes[at + 2] * side) | 0) * stride;
      const top = ((boxes[at + 3] * side) | 0) * stride;
      let last = -1;
      for (let row = bottom; row <= top; row += stride)
        for (let cell = row + left; cell <= row + right; cell++) last = Math.max(last, covered[cell]);
      let found = places.length;
      while (found && places[found - 1] >= last + gap) found--;
      if (found === places.length) places.push(regrouping.open(run));
      const place = places[found];
      regrouping.put(place);
      for (let row = bottom; row <= top; row += stride)
        for (let cell = row + left; cell <= row + right; cell++) covered[cell] = place;
    }
  });
  return regrouping.finish();
}
