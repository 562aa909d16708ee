import { isFlat, TRIANGLES } from '../geometry/geometry.js';
import { BLEND_OVER } from '../gl/state.js';
import type { Batch } from '../scene/batch.js';
import type { BlendMode } from '../scene/material.js';
import type { Draw } from './queue.js';

/** The blend factors of each step. Multiplying takes a second one, to show the mesh where nothing is behind it. */
const BLEND_STEPS: Record<BlendMode, string[]> = {
  normal: [BLEND_OVER],
  add: ['one one one one-minus-src-alpha'],
  multiply: ['dst-color one-minus-src-alpha zero one', 'one-minus-dst-alpha one one-minus-dst-alpha one'],
};

const AS_WRITTEN = [0, 0];

/** Whether a mesh shows its inside behind its outside. */
export const isHollow = ({ material, geometry }: Batch): boolean =>
  material.side === 'both' && geometry.mode >= TRIANGLES && !isFlat(geometry);

/** The draws that blend these runs of instances into the picture, if asked with the inside of each before its outside. */
export function blended(runs: Draw[], insideFirst?: boolean): Draw[] {
  const draws: Draw[] = [];
  for (const run of runs) {
    const { blend } = run.batch.material;
    if (Array.isArray(blend))
      draws.push({ ...run, blend: `${blend.join(' ')} one one-minus-src-alpha`, alphaTest: AS_WRITTEN });
    else
      for (const side of insideFirst && isHollow(run.batch) ? (['back', 'front'] as const) : [undefined])
        for (const factors of BLEND_STEPS[blend]) draws.push({ ...run, side, blend: factors });
  }
  return draws;
}
