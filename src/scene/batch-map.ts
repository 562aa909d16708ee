import { primitiveCount, topologyOf } from '../geometry/geometry.js';
import { Batch } from './batch.js';
import { idOf } from './identity.js';
import { checkRoom, type Totals } from './limits.js';
import { isSameMaterial, materialKey } from './material.js';
import type { MeshNode } from './nodes.js';
import { ParentSpaceBatch } from './parent-space-batch.js';
import type { Primitive } from './primitives.js';

/** A scene's batches, by geometry and material, with the totals of what they hold. */
export class BatchMap extends Map<string, Batch> {
  readonly totals: Totals = {
    instances: 0,
    nested: 0,
    points: 0,
    lines: 0,
    triangles: 0,
    vertices: 0,
    steps: 0,
  };
  /** How many meshes hold a charge with each key. */
  readonly sharers = new WeakMap<object, number>();
  /** Whether something has left since the last `pack`. */
  hasShrunk = false;
  private last?: Batch;

  /** Takes a mesh's primitives out. */
  release(mesh: MeshNode): void {
    if (!mesh.primitives.length) return;
    for (const primitive of mesh.primitives) {
      const range = primitive.range!;
      range.batch.remove(range);
      this.tally(primitive, -range.count);
    }
    this.hasShrunk = true;
    mesh.primitives = [];
  }

  /** Gives a mesh these primitives in place of those that it had. Where they do not fit, it throws and gives it none. */
  assign(mesh: MeshNode, primitives: Primitive[]): void {
    this.release(mesh);
    if (!primitives.length) return;
    primitives.forEach((primitive) => this.tally(primitive, (primitive.member ?? mesh).count));
    try {
      checkRoom(this.totals);
    } catch (wrong) {
      for (const primitive of primitives) this.tally(primitive, -(primitive.member ?? mesh).count);
      throw wrong;
    }
    (mesh.primitives = primitives).forEach((primitive) => {
      const batch = this.batchFor(primitive);
      // Thousands of equal materials need not be kept.
      primitive.material = batch.material;
      primitive.range = batch.add(primitive.member ?? mesh, primitive);
    });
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

  /** Counts so many instances of a primitive in, or with a negative number out. */
  private tally({ geometry, steps = 0 }: Primitive, count: number): void {
    const { totals } = this;
    totals.instances += count;
    totals[topologyOf(geometry)] += count * primitiveCount(geometry);
    totals.steps += count * steps;
  }
}
