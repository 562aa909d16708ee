import type { Side } from '../geometry/geometry.js';
import type { Batch } from '../scene/batch.js';
import type { InstanceBuffer } from '../scene/instance-buffer.js';
import { frustumOf, isMostlyOutside, visibilityOf } from './culling.js';
import type { Frame } from './frame.js';
import { sortInstances } from './sorting.js';

/** One draw call. */
export interface Draw {
  batch: Batch;
  /** The batch's own, or those that were gathered for this pass. */
  instances: InstanceBuffer;
  first: number;
  count: number;
  mirrored?: boolean;
  /** As in `DrawState`. A draw that blends leaves the depth alone. */
  blend?: string;
  /** In place of the material's. */
  side?: Side;
  /** The least alpha that a textured pixel needs, and 1 or 0 for whether colour is multiplied by alpha. */
  alphaTest?: number[];
}

/** The draws of one pass, in order. It holds until the next queue is made. */
export interface RenderQueue {
  opaque: Draw[];
  /** Runs of instances from far to near, which `blended` turns into draws. */
  transparent: Draw[];
  /** Such runs for the meshes with their own blend factors or no depth test. */
  inTagOrder: Draw[];
  /** How many batches lie wholly outside the view. */
  culled: number;
  /** How many it took, once it is drawn. */
  drawCalls: number;
}

/** Among more batches than this, those with few instances share the sort buffer, and so one upload. */
const MANY_BATCHES = 64;
const FEW_INSTANCES = 8;

/** Whether the order or the winding of a batch's instances can matter. */
const needsSort = (batch: Batch): boolean =>
  batch.hasMirrored ||
  batch.mayBeTransparent ||
  !batch.material.depthTest ||
  batch.material.blend !== 'normal';

/** Culls a pass's batches. Most are then drawn whole, from where they lie, in any order. */
export function queueOf(frame: Frame): RenderQueue {
  const frustum = frustumOf(frame.camera);
  const queue: RenderQueue = { opaque: [], transparent: [], inTagOrder: [], culled: 0, drawCalls: 0 };
  const toSort: Batch[] = [];
  const { batches } = frame.scene;
  for (const batch of batches.values()) {
    if (frame.filter?.(batch, frame) === false) continue;
    const { instances, count } = batch;
    const visibility = visibilityOf(batch, frustum);
    if (visibility === 'outside') queue.culled++;
    else if (
      needsSort(batch) ||
      (count < FEW_INSTANCES && batches.size > MANY_BATCHES) ||
      (visibility === 'partial' && count > 1 && isMostlyOutside(batch, frustum))
    )
      toSort.push(batch);
    else queue.opaque.push({ batch, instances, first: 0, count });
  }
  if (toSort.length) sortInstances(toSort, queue, frame);
  return queue;
}
