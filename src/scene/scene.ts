import { hash } from '../math/hash.js';
import { asFault, fault, type Fault } from '../problems/fault.js';
import { BatchMap } from './batch-map.js';
import { layerCoplanar, triangleRanges } from './coplanar.js';
import { MAX_INSTANCES } from './copies.js';
import { COPIES, EVERYTHING, MATERIAL_DATA, PARENT_MOVED, PRIMITIVES, ROTATION, TRANSFORM } from './dirty.js';
import type { Light } from './lights.js';
import { writeMaterialData } from './material-data.js';
import { byOrder, type SceneNode } from './node.js';
import { LightNode, MeshNode, ViewNode, type RootNode, type TransformNode } from './nodes.js';
import { MANY_INSTANCES } from './parent-space-batch.js';
import { buildPrimitives, followSource, isCentred, setSource, type SceneSubjects } from './primitives.js';
import { scalar } from './read.js';

/** What a scene tells, and asks of, the tags that it stands for. */
export interface SceneListener {
  /** Called on the first change after an update. */
  changed(): void;
  report(node: SceneNode, topic: string, fault?: Fault | false): void;
  /** Gives every node its `order`. */
  numberNodes(): void;
  /** Loads a subject that saves time and leaves the picture as it is, so that nothing waits for it. */
  prefetch(subject: keyof SceneSubjects): void;
}

/** Everything in one scene, apart from how it is viewed. */
export class Scene {
  time = 0;
  seed = 0;
  gamma = true;
  leftHanded = false;
  readonly nodes = new Set<SceneNode>();
  readonly lights = new Set<LightNode>();
  /** For each mesh whose model has lights: those lights as they are now. */
  readonly modelLights = new Map<MeshNode, () => Light[]>();
  /** Set while a mesh chooses a camera of its model. It gives a view that camera's attributes. */
  declare lookThrough?: (view: ViewNode, aspect: number, isMoved: boolean) => ViewNode;
  /** Nodes with a value that moves with time. */
  readonly timed = new Set<SceneNode>();
  /** Nodes that are no mesh, and whose origin an automatic camera shows all the same. */
  readonly landmarks = new Set<TransformNode>();
  readonly batches = new BatchMap();

  /** Raised by every update that changed something. */
  version = 0;
  /** Raised when a mesh changes, comes or goes. */
  meshVersion = 0;
  /** Raised when a light changes, comes or goes. */
  lightVersion = 0;
  /** Raised when cameras must be worked out again: a view has changed, or the room that the meshes take. */
  cameraVersion = 0;
  /** Raised when automatic cameras should frame the scene again. */
  layout = 0;
  /** Set while a camera tries out other times, for which rough bounds are enough. */
  sampling = false;

  private readonly queue: SceneNode[] = [];
  /** Nodes with `random` or `pick` in a value. */
  private readonly random = new Set<SceneNode>();
  /** Meshes that a limit kept out, to be tried again when there is room. */
  private readonly refused = new Set<MeshNode>();
  private layeredVersion = 0;
  private sorted = true;
  private seeded = true;
  private updating = false;

  /** A scene of helpers, which no tag stands for, has none of these. */
  constructor(
    readonly root?: RootNode,
    private readonly listener?: SceneListener,
    readonly subjects: Partial<SceneSubjects> = {},
  ) {}

  /** Says what is wrong with a node under one topic, which may start with the name of a property. */
  report(node: SceneNode, topic: string, wrong?: Fault | false): void {
    this.listener?.report(node, topic, wrong);
  }

  enqueue(node: SceneNode): void {
    if (this.queue.push(node) === 1 && !this.updating) this.listener?.changed();
  }

  add(node: SceneNode): void {
    this.nodes.add(node);
    if (node instanceof LightNode) this.lights.add(node);
    if (node.timed) this.timed.add(node);
    this.sorted = false;
    this.layout++;
  }

  remove(node: SceneNode): void {
    this.subjects.copies?.release(node);
    if (node instanceof LightNode && this.lights.delete(node)) this.lightVersion++;
    if (node instanceof MeshNode) {
      setSource(node, undefined);
      this.batches.release(node);
      this.refused.delete(node);
      this.meshVersion++;
    }
    this.setRandom(node, false);
    this.nodes.delete(node);
    this.timed.delete(node);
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
    if (!this.sorted) this.listener?.numberNodes();
    this.sorted = true;
  }

  /** Brings every instance up to date for this time. */
  update(time = this.time): void {
    const { queue, batches } = this;
    this.updating = true;
    if (!this.seeded) this.seedNodes();
    if (time !== this.time) for (const node of this.timed) node.markDirty(node.timed);
    this.time = time;
    if (queue.length || batches.hasShrunk) {
      for (const node of queue) if (node.scene === this && node.dirty) this.refresh(node);
      queue.length = 0;
      if (batches.hasShrunk) {
        for (const mesh of [...this.refused]) this.refreshMesh(mesh, PRIMITIVES);
        batches.pack();
        this.cameraVersion++;
      }
      this.version++;
    }
    if (!this.sampling && this.layeredVersion !== this.meshVersion) this.layer();
    this.updating = false;
  }

  private layer(): void {
    const { layerSchedule } = this.subjects;
    if (layerSchedule) layerSchedule.update(this);
    else layerCoplanar(triangleRanges(this.nodes));
    if (this.layeredVersion && this.batches.totals.instances > MANY_INSTANCES)
      this.listener?.prefetch('layerSchedule');
    this.layeredVersion = this.meshVersion;
  }

  /** Seeds go by the order of the tags that use chance, so that the same markup always gives the same picture. */
  private seedNodes(): void {
    this.seeded = true;
    this.sort();
    [...this.random].sort(byOrder).forEach((node, index) => {
      if (node.seed === index + 1) return;
      node.seed = index + 1;
      node.markDirty(EVERYTHING);
    });
  }

  private refresh(node: SceneNode): void {
    const { copies } = this.subjects;
    if (copies && node.parent?.dirty && node.parent.scene === this) this.refresh(node.parent);
    let { dirty } = node;
    node.dirty = 0;
    if (dirty & (COPIES | PRIMITIVES) && copies?.recount(node)) dirty = EVERYTHING;
    if (node instanceof MeshNode) {
      this.refreshMesh(node, dirty);
      node.refreshed?.();
    } else if (node instanceof LightNode) this.lightVersion++;
    else if (node instanceof ViewNode) this.cameraVersion++;
  }

  private refreshMesh(mesh: MeshNode, dirty: number): void {
    this.meshVersion++;
    if (dirty & COPIES && !mesh.copies) dirty |= PRIMITIVES;
    if (!(dirty & PRIMITIVES)) dirty |= followSource(mesh, dirty);
    if (dirty & PRIMITIVES) {
      this.rebuild(mesh);
      dirty = EVERYTHING;
    }
    for (const primitive of mesh.primitives) {
      const range = primitive.range!;
      if (dirty & (TRANSFORM | PARENT_MOVED)) {
        range.batch.place(range, dirty);
        // The box is made of spheres, which a shape that only turns on the spot never leaves.
        if (dirty !== ROTATION || !isCentred(mesh) || mesh.parent || mesh.values.transform) {
          range.batch.forgetBox();
          this.cameraVersion++;
        }
      }
      if (dirty & MATERIAL_DATA) writeMaterialData(range);
    }
  }

  private rebuild(mesh: MeshNode): void {
    mesh.flagged?.splice(0).forEach((topic) => this.report(mesh, topic));
    this.subjects.layerSchedule?.beforeBuild(mesh);
    this.batches.release(mesh);
    this.refused.delete(mesh);
    try {
      if (!mesh.copies) mesh.count = Math.round(scalar(mesh, 'count'));
      if (mesh.count > MAX_INSTANCES) throw fault('limit', MAX_INSTANCES, 'copies');
      this.batches.assign(mesh, buildPrimitives(mesh));
    } catch (thrown) {
      const wrong = asFault(thrown);
      if (wrong.code === 'limit') this.refused.add(mesh);
      setSource(mesh, undefined);
      mesh.flag('primitives', wrong);
    }
  }
}
