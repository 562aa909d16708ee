import { clamp } from '../math/vectors.js';
import type { Matrix } from '../math/matrices.js';
import { isHollow } from './blending.js';
import type { Draw } from './queue.js';
import { kindOf, joined } from './sort-buffer.js';

/** The grid has about this many cells across an instance, and at most so many across the picture. */
const CELLS_ACROSS = 5;
const MAX_CELLS = 512;

/** For each sphere, the left, right, bottom and top of what it may cover, from 0 to 1 across the picture. */
function screenBoxes(spheres: Float64Array, clip: Matrix): Float64Array {
  const boxes = new Float64Array(spheres.length);
  const depthScale = Math.hypot(clip[3], clip[7], clip[11]);
  const along = (row: number, at: number): number =>
    clip[row] * spheres[at] +
    clip[row + 4] * spheres[at + 1] +
    clip[row + 8] * spheres[at + 2] +
    clip[row + 12];
  for (let at = 0; at < spheres.length; at += 4) {
    const w = along(3, at);
    const nearest = w - spheres[at + 3] * depthScale;
    for (let row = 0; row < 2; row++) {
      // A point of the sphere is off its middle by (row - middle × w row) · offset / its own w.
      const middle = along(row, at) / w;
      let slope = 0;
      for (let k = 0; k < 12; k += 4) slope += (clip[row + k] - middle * clip[3 + k]) ** 2;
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
  const placesOf = new Map(kinds.map((kind): [number, number[]] => [kind, []]));
  if (placesOf.size === runs.length) return runs;
  const boxes = screenBoxes(spheres, clip);
  let area = 0;
  for (let at = 0; at < boxes.length; at += 4)
    area += (boxes[at + 1] - boxes[at]) * (boxes[at + 3] - boxes[at + 2]);
  const side = Math.min(MAX_CELLS, Math.ceil(CELLS_ACROSS / Math.sqrt((area * 4) / boxes.length)));
  /** For each cell, the place of the last group that may cover it, counted from 1. */
  const covered = new Uint32Array((side + 1) ** 2);
  const groups: Draw[][] = [];
  let at = 0;
  runs.forEach((run, index) => {
    const places = placesOf.get(kinds[index])!;
    for (let k = 0; k < run.count; k++, at += 4) {
      const left = Math.floor(boxes[at] * side);
      const right = Math.floor(boxes[at + 1] * side);
      const bottom = Math.floor(boxes[at + 2] * side) * (side + 1);
      const top = Math.floor(boxes[at + 3] * side) * (side + 1);
      let earliest = 0;
      for (let row = bottom; row <= top; row += side + 1)
        for (let cell = row + left; cell <= row + right; cell++) earliest = Math.max(earliest, covered[cell]);
      // A run draws all its insides before any outside.
      if (isHollow(run.batch)) earliest++;
      let found = places.length;
      while (places[found - 1] >= earliest) found--;
      const place = (places[found] ??= groups.push([]));
      groups[place - 1].push(run.count > 1 ? { ...run, first: run.first + k, count: 1 } : run);
      for (let row = bottom; row <= top; row += side + 1)
        for (let cell = row + left; cell <= row + right; cell++) covered[cell] = place;
    }
  });
  return joined(groups);
}
