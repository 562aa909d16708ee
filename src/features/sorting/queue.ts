import { TRIANGLES } from '../../geometry/geometry.js';
import { BLEND_OVER } from '../../gl/state.js';
import type { Draw } from '../../render/draw-list.js';
import type { RowColumns } from '../../render/vertex-arrays.js';
import { Column, LOOK_SIZE, type Batch } from '../../scene/batch.js';
import { mirrors } from '../../scene/place.js';

/** The stages of a pass, in order. */
export const SOLID = 0;
export const SEE_THROUGH = 1;
/** Meshes with their own blend factors or no depth test. */
export const IN_TAG_ORDER = 2;

/** A sort key holds the stage, then a rank, then the entry's index, in the 53 bits of one number. */
export const RANKS = 2 ** 27;
const ENTRIES = 2 ** 24;

/** The blend factors of each step. Multiplying takes a second one, to show the mesh where nothing is behind it. */
const BLENDS: Record<string, string[]> = {
  normal: [BLEND_OVER],
  add: ['one one one one-minus-src-alpha'],
  multiply: ['dst-color one-minus-src-alpha zero one', 'one-minus-dst-alpha one one-minus-dst-alpha one'],
};
/** The opaque texels of a cut-out go with the solid meshes. Its soft edges follow, and fail the depth test elsewhere. */
const OPAQUE_TEXELS = [0.998, 1];
const AS_WRITTEN = [0, 0];

let keys = new Float64Array(256);
/** A batch's index and a row, for each entry. */
let entries = new Uint32Array(512);
let length = 0;

/** The rows in the order of drawing. */
const gathered: RowColumns = { placed: new Column(16), looks: new Column(LOOK_SIZE) };

export function queueRow(batchIndex: number, row: number, stage: number, rank: number): void {
  if (length === keys.length) {
    const [oldKeys, oldEntries] = [keys, entries];
    (keys = new Float64Array(length * 2)).set(oldKeys);
    (entries = new Uint32Array(length * 4)).set(oldEntries);
  }
  keys[length] = (stage * RANKS + rank) * ENTRIES + length;
  entries[length * 2] = batchIndex;
  entries[length++ * 2 + 1] = row;
}

/** Adds the draws that a run of rows takes. */
function addRun(run: Draw, stage: number, cutOut: boolean, draws: Draw[]): void {
  const { material, geometry } = run.batch;
  const { blend, side } = material;
  if (stage === SOLID && material.depthTest) {
    if (cutOut) run.alpha = OPAQUE_TEXELS;
    draws.push(run);
  } else if (blend.length > 1)
    draws.push({ ...run, blend: `${blend.join(' ')} one one-minus-src-alpha`, alpha: AS_WRITTEN });
  else {
    // Of a see-through mesh with two sides, the inside is behind the outside.
    const hollow =
      stage === SEE_THROUGH &&
      side === 'both' &&
      geometry.mode >= TRIANGLES &&
      geometry.bounds.min.every((least, k) => least < geometry.bounds.max[k]);
    for (const face of hollow ? ['back', 'front'] : [undefined])
      for (const factors of BLENDS[blend[0]]) draws.push({ ...run, side: face, blend: factors });
  }
}

/** Sorts the queued rows, and empties the queue into as few draws as their order allows. */
export function takeDraws(batches: Batch[], cutOuts: Set<Batch>, draws: Draw[]): void {
  const { placed, looks } = gathered;
  const sorted = keys.subarray(0, length).sort();
  for (const column of [placed, looks]) {
    column.reserve(length);
    column.touch(0, length);
  }
  length = 0;
  let run: Draw | undefined;
  let runStage = 0;
  for (let to = 0; to < sorted.length; to++) {
    const order = Math.floor(sorted[to] / ENTRIES);
    const entry = sorted[to] - order * ENTRIES;
    const batch = batches[entries[entry * 2]];
    const row = entries[entry * 2 + 1];
    const stage = Math.floor(order / RANKS);
    const { data } = batch.matrices;
    const mirrored = mirrors(data, row * 16);
    for (let k = 0; k < 16; k++) placed.data[to * 16 + k] = data[row * 16 + k];
    for (let k = 0; k < LOOK_SIZE; k++)
      looks.data[to * LOOK_SIZE + k] = batch.looks.data[row * LOOK_SIZE + k];
    if (run?.batch === batch && runStage === stage && run.mirrored === mirrored) run.count++;
    else {
      if (run) addRun(run, runStage, cutOuts.has(run.batch), draws);
      run = { batch, columns: gathered, firstRow: to, count: 1, mirrored };
      runStage = stage;
    }
  }
  if (run) addRun(run, runStage, cutOuts.has(run.batch), draws);
}
