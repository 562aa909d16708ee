import { absoluteUrl } from '../assets/files.js';
import { Loader } from '../elements/loader.js';
import type { GlMesh } from '../elements/mesh.js';
import { fault } from '../problems/fault.js';
import { renderFeatures } from '../render/frame.js';
import type { Part } from '../scene/batch.js';
import type { Content } from '../scene/content.js';
import type { Material } from '../scene/material.js';
import type { Clip } from '../scene/model.js';
import { MOVED, PARTS, PICTURE, type SceneNode } from '../scene/node.js';
import { geometrySources } from '../scene/parts.js';
import { deformFeature } from './model/deform-shader.js';
import { showIfTurnedAway } from './model/facing.js';
import { Figure } from './model/figure.js';
import { lightsFeature, setLights } from './model/lights.js';
import { loadModel, type LoadedModel } from './model/load.js';
import { fadeFeature, isFaded } from './model/materials.js';
import { setAwaited, withProgressBar } from './model/progress-bar.js';
import './steady.js';

/** How many of a model's faults are shown. A folder of missing images needs no more. */
const MAX_FAULTS = 12;

const plain = (name: string): string => name.trim().normalize().toLowerCase();

/** The clip with this name, in any case, or else this index. With no name it is the first. */
const findClip = (clips: Clip[], asked: string): Clip | undefined =>
  clips.find(({ name }) => asked && name === asked) ??
  clips.find(({ name }) => asked && plain(name) === plain(asked)) ??
  clips[Number(asked.normalize('NFKC'))];

/** Keeps one `<gl-mesh>` showing the model that its `src` names. */
class ModelController {
  private loaded?: LoadedModel;
  private figure?: Figure;
  private content?: Content;
  private faded = false;
  private src?: string;
  private format?: string;
  private key?: string;
  private readonly onRefresh = (stale: number): number => this.refresh(stale);

  constructor(private readonly mesh: GlMesh) {
    mesh.addController(this);
    new Loader<LoadedModel>(mesh, {
      topic: 'src',
      key: () => this.keyNow(),
      load: (key, signal) => {
        const gap = key.lastIndexOf(' ');
        const [url, format] = [key.slice(0, gap), key.slice(gap + 1) || undefined];
        return withProgressBar(key, (progress) => loadModel(url, format, progress, signal));
      },
      use: (loaded) => this.use(loaded),
    });
  }

  hostDisconnected(): void {
    this.mesh.refresh();
    this.src = undefined;
    setAwaited(this.mesh);
    this.drop();
  }

  build(own: Material): Part[] {
    const { mesh, loaded } = this;
    const { node } = mesh;
    if (!loaded) return [];
    const asked = node.values.animation as string | undefined;
    const clip = asked == null ? undefined : findClip(loaded.model.clips, asked);
    mesh.report(
      'animation clip',
      asked != null && !clip && fault('unknown-clip', asked, [...mesh.animations]),
    );
    this.showFaults();
    this.faded = isFaded(node);
    this.figure = new Figure(node, own, loaded, clip);
    setLights((this.content = node.content!), node, this.figure);
    // Where only skins and morphs move, the rows stay as they are.
    node.setTimed('animation', !clip?.duration ? 0 : this.figure.moving.length ? MOVED : PICTURE);
    node.onRefresh = this.onRefresh;
    showIfTurnedAway(node, mesh.scene!.node, this.figure.parts);
    return this.figure.parts;
  }

  /** It is asked after every change to the tag, and a data: URL is long, so the answer is kept. */
  private keyNow(): string | undefined {
    const { src, format } = this.mesh.node.values as Record<string, string | undefined>;
    if (src !== this.src || format !== this.format) {
      this.key = src && `${absoluteUrl(src)} ${format ?? ''}`;
      [this.src, this.format] = [src, format];
      setAwaited(this.mesh, this.key);
    }
    return this.key;
  }

  private use(loaded?: LoadedModel): void {
    const { mesh } = this;
    this.loaded = loaded;
    mesh.animations = loaded?.model.clips.map(({ name }) => name) ?? [];
    mesh.report('animation clip');
    this.showFaults();
    const materials = loaded?.model.nodes.flatMap(({ primitives }) =>
      primitives.map(({ material }) => material),
    );
    if (materials?.some((material) => material?.shading === 'pbr')) mesh.use('pbr');
    if (materials?.some((material) => material?.maps.some(({ role }) => role !== 'color'))) mesh.use('maps');
    if (loaded?.model.nodes.some(({ light }) => light)) mesh.use('lamps');
    mesh.node.touch(PARTS);
    if (mesh.node.content) mesh.node.content.layout++;
  }

  private showFaults(): void {
    for (let k = 0; k < MAX_FAULTS; k++) this.mesh.report(`src ${k}`, this.loaded?.model.faults[k]);
  }

  private refresh(stale: number): number {
    const { node } = this.mesh;
    if (stale & PARTS || isFaded(node) !== this.faded) {
      this.drop();
      return PARTS;
    }
    this.figure!.seek(node.content!.time);
    return 0;
  }

  /** Undoes `build`, which is not called again for a mesh that is hidden or has lost its `src`. */
  private drop(): void {
    const { node } = this.mesh;
    if (this.content) setLights(this.content, node);
    if (node.onRefresh === this.onRefresh) node.onRefresh = undefined;
    node.setTimed('animation', 0);
    this.figure = this.content = undefined;
  }
}

const controllers = new WeakMap<SceneNode, ModelController>();

geometrySources.src = (node, material) => controllers.get(node)?.build(material) ?? [];
// First, so that other features see a model's lights and its posed vertices.
renderFeatures.unshift(lightsFeature, deformFeature, fadeFeature);

export function attach(mesh: GlMesh): void {
  controllers.set(mesh.node, new ModelController(mesh));
}
