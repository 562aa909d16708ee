import { primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import { asFault, fault, type Fault } from '../problems/fault.js';
import { hash } from '../values/evaluate.js';
import { Batch, type Part } from './batch.js';
import { late } from './late.js';
import { writeLooks } from './look.js';
import { isSameMaterial, materialKey } from './material.js';
import { MAX_TRIANGLES } from './model.js';
import { byOrder, CARRIED, EVERYTHING, LOOK, PARTS, PLACE, TURNED, type SceneNode } from './node.js';
import { partsOf } from './parts.js';
import { scalar } from './read.js';
import { idOf } from './shared.js';

export const MAX_COPIES = 1e6;

/** A scene with more rows than this is a crowd, and is not searched for meshes that share a plane. */
export const MAX_COPLANAR_ROWS = 128;

/** From this many triangles on, a shader of their own saves more than it costs. */
export const MANY_TRIANGLES = 20_000;

/** From this many copies on, a moving group is left to the shader. */
export const MANY_COPIES = 256;

/** Everything in one scene, apart from how it is viewed. */
export class Content {
  time = 0;
  seed = 0;
  gamma = true;
  leftHanded = false;
  readonly nodes = new Set<SceneNode>();
  readonly lights = new Set<SceneNode>();
  /** Nodes with a value that moves with time. */
  readonly timed = new Set<SceneNode>();
  /** Nodes with `random` or `pick` in a value. */
  readonly random = new Set<SceneNode>();
  readonly batches = new Map<string, Batch>();
  /** Totals of points, line segments and triangles. */
  readonly counts = [0, 0, 0];
  /** Copies of parts, in all batches. */
  rows = 0;

  /** Raised by every update that changed something. */
  version = 0;
  /** Raised when a mesh changes, comes or goes. */
  meshVersion = 0;
  /** Raised when a light changes, comes or goes. */
  lightVersion = 0;
  /** Raised when cameras must be worked out again: a view has changed, or the room that the meshes take. */
  cameraVersion = 0;
  /** Set while a camera tries out other times, for which rough bounds are enough. */
  declare sampling?: boolean;
  /** Raised when automatic cameras should frame the content again. */
  layout = 0;

  /** Called on the first change after an update. */
  onChange(): void {}
  /** Says what is wrong with a node under one topic, which may start with the name of a property. */
  report: (node: SceneNode, topic: string, fault?: Fault | false) => void = () => {};
  /** Gives every node its `order`. */
  numberNodes(): void {}

  private readonly queue: SceneNode[] = [];
  /** Meshes that the triangle limit kept out, to be tried again when there is room. */
  private readonly refused = new Set<SceneNode>();
  private lastBatch?: Batch;
  private sorted = true;
  private seeded = true;
  private shrunk = false;
  private updating = false;

  enqueue(node: SceneNode): void {
    if (this.queue.push(node) === 1 && !this.updating) this.onChange();
  }

  add(node: SceneNode): void {
    this.nodes.add(node);
    if (node.kind === 'light') this.lights.add(node);
    if (node.timed) this.timed.add(node);
    this.sorted = false;
    this.layout++;
  }

  remove(node: SceneNode): void {
    this.setRandom(node, false);
    if (node.kind === 'light') this.lightVersion++;
    for (const set of [this.nodes, this.lights, this.timed, this.refused]) set.delete(node);
    this.setParts(node, []);
    this.layout++;
  }

  setRandom(node: SceneNode, random: boolean): void {
    if (random === this.random.has(node)) return;
    this.random[random ? 'add' : 'delete'](node);
    this.seeded = false;
  }

  seedOf(node: SceneNode): number {
    return hash(this.seed, node.seed);
  }

  /** Numbering walks all tags, so it waits until something asks for the order. */
  sort(): void {
    if (!this.sorted) this.numberNodes();
    this.sorted = true;
  }

  /** Brings every row up to date for this time. */
  update(time = this.time): void {
    const { queue, batches } = this;
    this.updating = true;
    if (!this.seeded) this.seedNodes();
    if (time !== this.time) for (const node of this.timed) node.touch(node.timed);
    this.time = time;
    if (queue.length || this.shrunk) {
      for (const node of queue) if (node.content === this && node.dirty) this.refresh(node);
      if (this.shrunk) for (const node of [...this.refused]) this.refresh(node, PARTS);
      queue.length = 0;
      this.lastBatch = undefined;
      if (this.shrunk) {
        for (const batch of batches.values())
          if (batch.members.size) batch.pack();
          else batches.delete(batch.key);
        this.cameraVersion++;
      }
      this.shrunk = false;
      late.afterUpdate?.(this);
      this.version++;
    }
    this.updating = false;
  }

  /** Seeds go by the order of the tags that use chance, so that the same markup always gives the same picture. */
  private seedNodes(): void {
    this.seeded = true;
    this.sort();
    [...this.random].sort(byOrder).forEach((node, index) => {
      if (node.seed === index + 1) return;
      node.seed = index + 1;
      node.touch(EVERYTHING);
    });
  }

  private refresh(node: SceneNode, stale = node.dirty): void {
    if (node.onRefresh) stale |= node.onRefresh(stale);
    node.dirty = 0;
    if (node.kind === 'light') this.lightVersion++;
    if (node.kind === 'view') this.cameraVersion++;
    if (node.kind !== 'mesh') return;
    this.meshVersion++;
    if (stale & PARTS) {
      this.rebuild(node);
      stale = EVERYTHING;
    } else if (stale & CARRIED && node.count >= MANY_COPIES) late.load(node, 'carried');
    for (const part of node.parts) {
      const rows = part.rows!;
      const { batch } = rows;
      if (stale & (PLACE | CARRIED)) {
        batch.place(rows, stale);
        // The box is made of spheres, which a shape that only turns on the spot never leaves.
        if (stale !== TURNED || !part.centred || node.parent || node.values.transform) {
          batch.box = undefined;
          this.cameraVersion++;
        }
      }
      if (stale & LOOK) writeLooks(rows);
    }
  }

  /** Reports a fault that is found while a mesh's parts are made, and holds until they are made again. */
  flag(node: SceneNode, topic: string, fault: Fault): void {
    (node.flagged ??= []).push(topic);
    this.report(node, topic, fault);
  }

  private rebuild(node: SceneNode): void {
    for (const topic of node.flagged?.splice(0) ?? []) this.report(node, topic);
    this.setParts(node, []);
    this.refused.delete(node);
    try {
      node.count = Math.round(scalar(node, 'count') ?? 1);
      if (node.count > MAX_COPIES) throw fault('limit', MAX_COPIES, 'copies');
      const parts = node.shown && node.count > 0 ? partsOf(node) : [];
      let triangles = this.counts[2];
      for (const { geometry } of parts)
        if (geometry.mode >= TRIANGLES) triangles += primitiveCount(geometry) * node.count;
      if (triangles > MAX_TRIANGLES) {
        this.refused.add(node);
        throw fault('limit', MAX_TRIANGLES, 'triangles in a scene');
      }
      this.setParts(node, parts);
    } catch (thrown) {
      this.flag(node, 'parts', asFault(thrown));
    }
  }

  private setParts(node: SceneNode, parts: Part[]): void {
    for (const part of node.parts) {
      part.rows!.batch.remove(part.rows!);
      this.tally(part, -1);
      this.shrunk = true;
      this.meshVersion++;
    }
    for (const part of (node.parts = parts)) {
      this.batchFor(part).add(node, part);
      this.tally(part, 1);
    }
  }

  /** Most meshes are like the one before them, which is quicker to see than their key is to make. */
  private batchFor({ geometry, material, batchType = Batch }: Part): Batch {
    const { batches, lastBatch } = this;
    if (lastBatch?.geometry === geometry && isSameMaterial(lastBatch.material, material)) return lastBatch;
    const key = `${idOf(geometry)} ${materialKey(material)}`;
    if (!batches.has(key)) batches.set(key, new batchType(key, geometry, material));
    return (this.lastBatch = batches.get(key)!);
  }

  private tally({ geometry, rows }: Part, sign: number): void {
    this.rows += sign * rows!.end;
    this.counts[Math.min(2, Math.ceil(geometry.mode / 3))] += sign * rows!.end * primitiveCount(geometry);
  }
}
