import { mirrors } from '../math/matrices.js';
import type { Batch } from '../scene/batch.js';
import { InstanceBuffer } from '../scene/instance-buffer.js';
import type { Draw } from './queue.js';

/** The stages of a pass, in order. The last is for meshes with their own blend factors or no depth test. */
export const OPAQUE = 0;
export const BY_DEPTH = 1;
export const IN_TAG_ORDER = 2;

/** A sort key holds the stage, then a rank, then the entry's index, in the 53 bits of one number. */
export const RANKS = 2 ** 27;
const ENTRIES = 2 ** 24;

/** Collects instances of many batches, and copies them into one buffer in the order of drawing. */
export class SortBuffer {
  private keys = new Float64Array(256);
  /** A batch's index and an instance, for each entry. */
  private entries = new Uint32Array(512);
  private length = 0;
  private readonly instances = new InstanceBuffer();

  add(batchIndex: number, instance: number, stage: number, rank: number): void {
    const entry = this.length++;
    if (entry === this.keys.length) {
      const { keys, entries } = this;
      (this.keys = new Float64Array(entry * 2)).set(keys);
      (this.entries = new Uint32Array(entry * 4)).set(entries);
    }
    this.keys[entry] = (stage * RANKS + rank) * ENTRIES + entry;
    this.entries[entry * 2] = batchIndex;
    this.entries[entry * 2 + 1] = instance;
  }

  /** Sorts what was added, and hands it over in as few runs as its order allows. */
  drain(batches: Batch[], take: (run: Draw, stage: number) => void): void {
    const { instances, entries } = this;
    const sorted = this.keys.subarray(0, this.length).sort();
    this.length = 0;
    instances.reserve(0, sorted.length);
    let run: Draw | undefined;
    let runStage = OPAQUE;
    for (let to = 0; to < sorted.length; to++) {
      const order = Math.floor(sorted[to] / ENTRIES);
      const entry = sorted[to] - order * ENTRIES;
      const stage = Math.floor(order / RANKS);
      const batch = batches[entries[entry * 2]];
      const instance = entries[entry * 2 + 1];
      const { worldMatrices } = batch;
      const mirrored = mirrors(worldMatrices, instance * 16);
      instances.copy(to, batch.instances, worldMatrices, instance);
      if (run?.batch === batch && runStage === stage && run.mirrored === mirrored) run.count++;
      else {
        if (run) take(run, runStage);
        run = { batch, instances, first: to, count: 1, mirrored };
        runStage = stage;
      }
    }
    if (run) take(run, runStage);
  }
}
