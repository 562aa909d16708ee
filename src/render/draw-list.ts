import type { Batch } from '../scene/batch.js';
import { late } from '../scene/late.js';
import { batchInView, planesOf } from './culling.js';
import type { Frame } from './frame.js';
import type { RowColumns } from './vertex-arrays.js';

/** One draw call. */
export interface Draw {
  batch: Batch;
  columns: RowColumns;
  firstRow: number;
  count: number;
  mirrored?: boolean;
  /** As in `DrawState`. A draw that blends leaves the depth alone. */
  blend?: string;
  /** In place of the material's. */
  side?: string;
  /** The least alpha that a textured pixel needs, and 1 or 0 for whether colour is multiplied by alpha. */
  alpha?: number[];
}

export interface DrawList {
  draws: Draw[];
  /** Batches that lie wholly outside the view. */
  culled: Batch[];
}

/** Among more batches than this, small ones are worth gathering. */
export const MANY_BATCHES = 64;

/** Takes batches row by row. It loads with the first that may need that. */
export const rowSorter: {
  /** Whether that is quicker for a batch that has no need of it. */
  prefers?(batch: Batch, frame: Frame, whollyInView: boolean): boolean;
  /** Adds the draws of these batches. */
  sort?(batches: Batch[], list: DrawList, frame: Frame, planes: number[][]): void;
} = {};

/** Whether some row of a batch may be mirrored, or may not simply cover what is behind it. */
const needsOrder = ({ mixed, geometry, material }: Batch, { pictures }: Frame): unknown =>
  mixed ||
  geometry.translucent ||
  !material.depthTest ||
  material.blend[0] !== 'normal' ||
  material.alpha === 'holes' ||
  material.layers.some(({ role, picture }) => role === 'opacity' || pictures.get(picture)?.translucent);

/** Culls a pass's batches. Most are then drawn whole, from where they lie, in any order. */
export function drawList(frame: Frame): DrawList {
  const planes = planesOf(frame);
  const list: DrawList = { draws: [], culled: [] };
  const irregular: Batch[] = [];
  const { prefers, sort } = rowSorter;
  const { batches } = frame.content;
  for (const batch of batches.values()) {
    if (frame.filter?.(batch) === false) continue;
    const seen = batchInView(planes, batch);
    if (seen < 0) list.culled.push(batch);
    else {
      const byRow =
        needsOrder(batch, frame) ||
        (((!seen && batch.count > 1) || batches.size > MANY_BATCHES) &&
          prefers?.(batch, frame, !!seen) !== false);
      if (byRow) irregular.push(batch);
      if (!byRow || !sort) list.draws.push({ batch, columns: batch, firstRow: 0, count: batch.count });
    }
  }
  if (irregular.length) {
    if (sort) sort(irregular, list, frame, planes);
    else late.load(frame.view, 'sorting');
  }
  return list;
}
