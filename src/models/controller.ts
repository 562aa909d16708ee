import { absoluteUrl } from '../assets/files.js';
import { framesItself } from '../elements/frames-itself.js';
import { Loader } from '../elements/loader.js';
import { reportAll } from '../elements/problem-log.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import type { Clip } from '../formats/shared/model.js';
import { fault } from '../problems/fault.js';
import { POSITION, PRIMITIVES, REDRAW } from '../scene/dirty.js';
import { OPENING } from '../scene/framing.js';
import type { Material } from '../scene/material.js';
import type { Primitive } from '../scene/primitives.js';
import type { MeshValues } from '../scene/values.js';
import { Facing } from './facing.js';
import { modelLights } from './lights.js';
import { loadModel, type LoadedModel } from './load.js';
import { subjectsFor } from './material-subjects.js';
import { isFaded } from './materials.js';
import { ModelInstance } from './model-instance.js';

/** How many of a model's faults are shown. A folder of missing images needs no more. */
const MAX_FAULTS = 12;
/** A model is seldom there at once, so its bar comes sooner than others. */
const PATIENCE_MS = 200;

const plain = (name: string): string => name.trim().normalize().toLowerCase();

/** The clip with this name, in any case, or else this index. With no name it is the first. */
const findClip = (clips: Clip[], asked: string): Clip | undefined =>
  clips.find(({ name }) => asked && name === asked) ??
  clips.find(({ name }) => asked && plain(name) === plain(asked)) ??
  clips[Number(asked.normalize('NFKC'))];

/** Keeps one `<gl-mesh>` showing the model that its `src` names. */
export class ModelController {
  clipNames: string[] = [];
  private loaded?: LoadedModel;
  private instance?: ModelInstance;
  private faded = false;
  private readonly facing: Facing;
  /** The values that the camera last framed the model for. */
  private framedFor?: string;
  private known?: Pick<MeshValues, 'src' | 'format'> & { key?: string };

  constructor(private readonly tag: GlMesh) {
    this.facing = new Facing(tag);
    new Loader<LoadedModel>(tag, {
      topic: 'src',
      patienceMs: PATIENCE_MS,
      key: () => this.keyNow(),
      load(key, signal, progress) {
        const gap = key.lastIndexOf(' ');
        return loadModel(key.slice(0, gap), key.slice(gap + 1) || undefined, progress, signal);
      },
      faultsIn: ({ model }) => model.faults,
      use: (loaded) => this.use(loaded),
    });
  }

  /** `own` is the tag's material. */
  build(own: Material): Primitive[] {
    const { tag, loaded } = this;
    const mesh = tag.node;
    this.release();
    if (!loaded) return [];
    const asked = mesh.values.animation;
    const clip = asked == null ? undefined : findClip(loaded.model.clips, asked);
    tag.report('animation clip', asked != null && !clip && fault('unknown-clip', asked, [...this.clipNames]));
    this.showFaults();
    this.faded = isFaded(mesh);
    const instance = (this.instance = new ModelInstance(mesh, own, loaded, clip));
    if (loaded.model.nodes.some(({ light }) => light))
      mesh.scene!.modelLights.set(mesh, () => modelLights(mesh, instance));
    // Where only skins and morphs move, the instances stay as they are.
    mesh.setTimed('animation', !clip?.duration ? 0 : instance.moving.length ? POSITION : REDRAW);
    this.facing.apply(instance.primitives);
    // Another clip, or `fit`, takes other room.
    const framedFor = `${asked} ${mesh.values.fit}`;
    if (framedFor !== this.framedFor) mesh.scene!.layout++;
    this.framedFor = framedFor;
    return instance.primitives;
  }

  refresh(): number {
    const { instance, tag } = this;
    if (instance && (isFaded(tag.node) !== this.faded || this.facing.followMesh())) return PRIMITIVES;
    const { time, sampling } = tag.node.scene!;
    // A camera holds all of a motion's opening, so for it the whole clip plays in that time, however long or far.
    instance?.seek(sampling ? (time / OPENING) * (instance.player.pose.clip?.duration ?? 0) : time);
    return 0;
  }

  /** Undoes `build`. */
  release(): void {
    const mesh = this.tag.node;
    mesh.scene!.modelLights.delete(mesh);
    mesh.setTimed('animation', 0);
    this.facing.release();
    this.instance = undefined;
  }

  /** It is asked after every change to the tag, and a data: URL is long, so the answer is kept. */
  private keyNow(): string | undefined {
    const { src, format } = this.tag.node.values;
    if (!this.known || src !== this.known.src || format !== this.known.format)
      this.known = { src, format, key: src ? `${absoluteUrl(src)} ${format ?? ''}` : undefined };
    return this.known.key;
  }

  private use(loaded?: LoadedModel): void {
    const { tag } = this;
    this.loaded = loaded;
    this.clipNames = loaded?.model.clips.map(({ name }) => name) ?? [];
    tag.report('animation clip');
    this.showFaults();
    tag.needFor('materials', loaded ? subjectsFor(loaded.model) : []);
    tag.node.markDirty(PRIMITIVES);
    if (tag.node.scene) tag.node.scene.layout++;
    // A pan toward a part of the last model may miss this one altogether.
    for (const viewport of loaded ? tag.owner.viewports : [])
      if (framesItself(viewport)) viewport.controls.reframe();
  }

  private showFaults(): void {
    reportAll(this.tag, 'src', this.loaded?.model.faults.slice(0, MAX_FAULTS) ?? []);
  }
}
