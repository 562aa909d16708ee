import { absoluteUrl } from '../assets/files.js';
import { framesItself } from '../elements/frames-itself.js';
import { Loader } from '../elements/loader.js';
import { reportAll } from '../elements/problem-log.js';
import type { ModelFacts, ModelUnits } from '../elements/slots.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import type { Model } from '../formats/shared/model.js';
import { isGltf } from '../formats/names.js';
import { fault } from '../problems/fault.js';
import { PRIMITIVES } from '../scene/dirty.js';
import { idOf } from '../scene/identity.js';
import type { Material } from '../scene/material.js';
import type { Primitive } from '../scene/primitives.js';
import type { MeshValues } from '../scene/values.js';
import { placesItself, setModelCamera } from './cameras.js';
import { cameraNames, chooseClip, chooseIndex, clipNames } from './choices.js';
import { Facing } from './facing.js';
import { modelLights } from './lights.js';
import { loadModel, MAX_FAULTS, PATIENCE_MS, type LoadedModel } from './load.js';
import { subjectsFor } from './material-subjects.js';
import { isFaded } from './materials.js';
import { ModelInstance } from './model-instance.js';
import { VariantSwitch } from './variant-switch.js';

/** Keeps one `<gl-mesh>` showing the model that its `src` names. */
export class ModelController {
  private loaded?: LoadedModel;
  instance?: ModelInstance;
  private faded = false;
  private readonly facing: Facing;
  private readonly variant: VariantSwitch;
  /** The model's camera that was last looked through. */
  private camera?: object;
  /** The values that the camera last framed the model for. */
  private framedFor?: string;
  private known?: Pick<MeshValues, 'src' | 'format'> & { key?: string };

  constructor(private readonly tag: GlMesh) {
    this.facing = new Facing(tag);
    this.variant = new VariantSwitch(tag);
    new Loader<LoadedModel>(tag, {
      topic: 'src',
      patienceMs: PATIENCE_MS,
      key: () => this.keyNow(),
      load(key, signal, progress) {
        const gap = key.lastIndexOf(' ');
        return loadModel(key.slice(0, gap), key.slice(gap + 1) || undefined, progress, signal);
      },
      prepare: (loaded) => this.variant.prepare(loaded),
      faultsIn: ({ model }) => model.faults,
      use: (loaded) => this.use(loaded),
    });
  }

  get units(): ModelUnits | undefined {
    return this.instance && { areMetres: isGltf(this.loaded!.format), fitted: this.instance.base[0] };
  }

  /** `own` is the tag's material. */
  build(own: Material): Primitive[] {
    const { tag, loaded } = this;
    const mesh = tag.node;
    this.release();
    if (!loaded) return [];
    const { model } = loaded;
    const { found: clip, unknown } = chooseClip(mesh.values.animation, model);
    tag.report('animation clip', unknown !== undefined && fault('unknown-clip', unknown, clipNames(model)));
    this.showFaults();
    this.faded = isFaded(mesh);
    const instance = (this.instance = new ModelInstance(
      mesh,
      own,
      loaded,
      clip,
      this.variant.choose(loaded),
    ));
    if (model.nodes.some(({ light }) => light))
      mesh.scene!.modelLights.set(mesh, () => modelLights(mesh, instance));
    this.chooseCamera(model, instance);
    mesh.setTimed('animation', instance.dirtyInTime);
    this.facing.apply(instance.primitives);
    // Another clip, or `fit`, takes other room.
    const framedFor = `${clip && idOf(clip)} ${mesh.values.fit}`;
    if (framedFor !== this.framedFor) mesh.scene!.layout++;
    this.framedFor = framedFor;
    return instance.primitives;
  }

  refresh(): number {
    const { instance, tag } = this;
    if (instance && (isFaded(tag.node) !== this.faded || this.facing.followMesh())) return PRIMITIVES;
    if (this.camera) tag.node.scene!.cameraVersion++;
    return instance?.refresh() ?? 0;
  }

  get facts(): ModelFacts | undefined {
    const { loaded, tag } = this;
    if (!loaded) return undefined;
    const { model } = loaded;
    return {
      animations: clipNames(model),
      variants: [...(model.variants ?? [])],
      cameras: cameraNames(model),
      duration: chooseClip(tag.node.values.animation, model).found?.duration ?? 0,
    };
  }

  /** Undoes `build`. */
  release(): void {
    const mesh = this.tag.node;
    mesh.scene!.modelLights.delete(mesh);
    setModelCamera(mesh);
    mesh.setTimed('animation', 0);
    this.facing.release();
    this.instance = undefined;
  }

  private chooseCamera(model: Model, instance: ModelInstance): void {
    const { tag } = this;
    const names = cameraNames(model);
    const { found = -1, unknown } = chooseIndex(tag.node.values.camera, names);
    tag.report('camera name', unknown !== undefined && fault('unknown-camera', unknown, names));
    const camera = model.cameras?.[found];
    if (camera) setModelCamera(tag.node, { instance, node: camera.node });
    // The reader's turn from one camera means nothing from another.
    if (camera !== this.camera)
      for (const { element, controls } of tag.owner.viewports)
        if (!placesItself(element.node)) controls.handling?.reset();
    this.camera = camera;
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
    this.variant.reset();
    tag.report('animation clip');
    tag.report('camera name');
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
