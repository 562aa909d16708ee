import type { Batch } from '../scene/batch.js';

import { late } from '../scene/late.js';
import { batchInView, planesOf, sphereInView } from './culling.js';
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

export const rowSorter = {
  /** Adds the draws of batches that must be taken row by row. It loads with the first such batch. */
  sort: undefined as
    ((batches: Batch[], list: DrawList, frame: Frame, planes: number[][]) => void) | undefined,
};

/** A large batch is culled row by row when over half of this many of its rows are out of view. */
const PROBES = 16;

function mostlyHidden(planes: number[][], batch: Batch): boolean {
  let seen = 0;
  for (let k = 0; k < PROBES; k++) {
    batch.sphereOf(Math.floor(((k * 0.618034) % 1) * batch.count));
    if (sphereInView(planes)) seen++;
  }
  return seen * 2 < PROBES;
}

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
  const { sort } = rowSorter;
  // Among many batches, the small ones share the sorter's buffer, and so take one upload between them.
  const pooled = frame.content.batches.size > 64 ? 8 : 0;
  for (const batch of frame.content.batches.values()) {
    if (frame.filter?.(batch) === false) continue;
    const seen = batchInView(planes, batch);
    if (seen < 0) list.culled.push(batch);
    else {
      const byRow =
        needsOrder(batch, frame) ||
        batch.count < pooled ||
        (!seen && batch.count > 1 && mostlyHidden(planes, batch));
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
