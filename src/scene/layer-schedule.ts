import { newSphere } from '../math/spheres.js';
import type { InstanceRange } from './batch.js';
import { hullOf, instanceCount, isPlain, layerCoplanar, triangleRanges } from './coplanar.js';
import { REDRAW } from './dirty.js';
import type { MeshNode } from './nodes.js';
import { MANY_INSTANCES } from './parent-space-batch.js';
import type { SceneSubjects } from './primitives.js';
import type { Scene } from './scene.js';

/** More changes than this, with no pause between them, are an animation. */
const LONG_STREAK = 4;
/** A large scene takes longer over each frame, so a pause in it is longer too. */
const PAUSE_MS = 400;
const PAUSE_MS_PER_INSTANCE = 0.005;

/** This many flat copies that slide over each other are stacked by their numbers, in so many layers. */
const SWARM = 2048;
const SWARM_LAYERS = 32;
/** Left for the tags under a swarm. */
const LAYERS_BELOW = 4;

const sphere = newSphere();

const isFlat = ({ batch }: InstanceRange): boolean => hullOf(batch.geometry).isFlat;

const layersOf = ({ batch, start, count }: InstanceRange): number[] =>
  Array.from({ length: count }, (_, k) => batch.instances.layerOf(start + k));

/** Decals matter most, and then the floors, walls and tables that they lie on. */
function weightOf(range: InstanceRange): number {
  range.batch.sphereOf(range.start, sphere);
  return sphere[3] * (isFlat(range) ? 1e3 : 1) || 0;
}

/** The weightiest meshes that a frame has time for. */
function meshesToWatch(ranges: InstanceRange[]): Set<MeshNode> {
  const weighted = ranges.map((range) => ({ mesh: range.mesh, weight: weightOf(range) }));
  const watched = new Set<MeshNode>();
  let room = MANY_INSTANCES;
  for (const { mesh } of weighted.sort((a, b) => b.weight - a.weight)) {
    const count = mesh.count * mesh.primitives.length;
    if (count > room || watched.has(mesh)) continue;
    watched.add(mesh);
    room -= count;
  }
  return watched;
}

/** Layers that rise evenly with the copies' numbers are in order wherever the copies go. */
function stack(swarms: InstanceRange[]): void {
  swarms.forEach(({ batch, start, count }, index) => {
    for (let k = 0; k < count; k++)
      batch.setLayer(start + k, LAYERS_BELOW + SWARM_LAYERS * (index + k / count));
  });
}

/**
 * Keeps the search for coplanar faces out of most frames of a large animation. Layers stay right while meshes move
 * together, and most motion calls for no new ones. So each frame searches only the flat and the large meshes.
 * Everything is searched from time to time, for as long as decals keep meeting, and when the animation stops.
 */
class LayerSchedule {
  private watched = new Set<MeshNode>();
  /** How many more updates may leave out what is not watched. */
  private respite = 0;
  /** The layers that a watched mesh had before it was built again, range by range. */
  private readonly cleared = new Map<MeshNode, number[][]>();
  private hasSwarms = false;
  private streak = 0;
  private updatedAt = 0;
  /** When to search everything, unless another update comes first. */
  private catchUpAt?: number;
  private timer?: number;

  constructor(private readonly scene: Scene) {}

  /** Building a mesh clears its layers, and what it lies on may not be watched. */
  beforeBuild(mesh: MeshNode): void {
    if (this.watched.has(mesh)) this.cleared.set(mesh, triangleRanges([mesh]).map(layersOf));
    else this.respite = 0;
  }

  update(): void {
    const { scene } = this;
    const { instances } = scene.batches.totals;
    const pause = PAUSE_MS + instances * PAUSE_MS_PER_INSTANCE;
    if (performance.now() - this.updatedAt > pause || instances <= MANY_INSTANCES) this.streak = 0;
    const isAnimated = ++this.streak > LONG_STREAK;
    this.hasSwarms &&= isAnimated;
    const isPartial = isAnimated && --this.respite > 0 && this.searchWatched();
    if (!isPartial) this.searchAll();
    this.cleared.clear();
    this.updatedAt = performance.now();
    this.catchUpAt = isPartial || this.hasSwarms ? this.updatedAt + pause : undefined;
    if (this.catchUpAt) this.timer ??= setTimeout(() => this.catchUp(), pause);
  }

  /** Returns false where they have grown too many. */
  private searchWatched(): boolean {
    const ranges = triangleRanges([...this.watched].filter(({ scene }) => scene === this.scene));
    if (instanceCount(ranges) > MANY_INSTANCES) return false;
    for (const { mesh, batch, start, count } of ranges)
      this.cleared
        .get(mesh)
        ?.shift()
        ?.slice(0, count)
        .forEach((layer, k) => batch.setLayer(start + k, layer));
    layerCoplanar(ranges, true);
    return true;
  }

  private searchAll(): void {
    const ranges = triangleRanges(this.scene.nodes);
    const total = instanceCount(ranges);
    const large = ranges.filter((range) => range.count >= SWARM && isFlat(range) && !isPlain(range));
    const swarms = this.hasSwarms ? large : [];
    stack(swarms);
    const risen = layerCoplanar(ranges, this.hasSwarms, (range) => swarms.includes(range) || isPlain(range));
    // Before that, layers rise because they are new.
    if (this.streak < LONG_STREAK) return;
    this.watched = meshesToWatch(ranges);
    this.respite = total / MANY_INSTANCES - (swarms.length ? 0 : risen);
    if (this.streak > LONG_STREAK && large.length && this.respite < 1) this.hasSwarms = true;
  }

  /** One timer serves many frames, and is set again if they have gone on. */
  private catchUp(): void {
    this.timer = undefined;
    if (!this.catchUpAt) return;
    const left = this.catchUpAt - performance.now();
    if (left > 0) return void (this.timer = setTimeout(() => this.catchUp(), Math.ceil(left)));
    this.streak = 0;
    this.scene.meshVersion++;
    this.scene.root?.markDirty(REDRAW);
  }
}

const schedules = new WeakMap<Scene, LayerSchedule>();

export default {
  update(scene) {
    if (!schedules.has(scene)) schedules.set(scene, new LayerSchedule(scene));
    schedules.get(scene)!.update();
  },
  beforeBuild: (mesh) => schedules.get(mesh.scene!)?.beforeBuild(mesh),
} satisfies SceneSubjects['layerSchedule'];
