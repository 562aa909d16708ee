import { primitiveCount, topologyOf } from '../geometry/geometry.js';
import { Batch, type InstanceRange } from './batch.js';
import { idOf } from './identity.js';
import { isSameMaterial, materialKey } from './material.js';
import type { MeshNode } from './nodes.js';
import { ParentSpaceBatch } from './parent-space-batch.js';
import type { Primitive } from './primitives.js';

/** A scene's batches, by geometry and material, with the totals of what they hold. */
export class BatchMap extends Map<string, Batch> {
  readonly totals = { instances: 0, points: 0, lines: 0, triangles: 0 };
  /** Whether something has left since the last `pack`. */
  hasShrunk = false;
  private last?: Batch;

  /** Gives a mesh these primitives in place of those that it had. */
  assign(mesh: MeshNode, primitives: Primitive[]): void {
    for (const { range } of mesh.primitives) {
      range!.batch.remove(range!);
      this.tally(range!, -1);
      this.hasShrunk = true;
    }
    for (const primitive of (mesh.primitives = primitives)) {
      const batch = this.batchFor(primitive);
      // Thousands of equal materials need not be kept.
      primitive.material = batch.material;
      this.tally((primitive.range = batch.add(mesh, primitive)), 1);
    }
  }

  /** Closes gaps, and drops the batches that are empty. */
  pack(): void {
    for (const [key, batch] of this)
      if (batch.ranges.size) batch.pack();
      else this.delete(key);
    this.last = undefined;
    this.hasShrunk = false;
  }

  /** Most meshes are like the one before them, which is quicker to see than their key is to make. */
  private batchFor({ geometry, material }: Primitive): Batch {
    const { last } = this;
    if (last?.geometry === geometry && isSameMaterial(last.material, material)) return last;
    const key = `${idOf(geometry)} ${materialKey(material)}`;
    if (!this.has(key))
      this.set(key, new (material.parentSpace ? ParentSpaceBatch : Batch)(geometry, material));
    return (this.last = this.get(key)!);
  }

  private tally({ batch: { geometry }, count }: InstanceRange, sign: number): void {
    this.totals.instances += sign * count;
    this.totals[topologyOf(geometry)] += sign * count * primitiveCount(geometry);
  }
}
