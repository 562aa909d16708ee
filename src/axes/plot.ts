import type { ReactiveController } from '@lit/reactive-element';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { GlAxes } from '../elements/tags/axes.js';
import { fault } from '../problems/fault.js';
import type { AxesNode } from '../scene/axes-node.js';
import { MATERIAL_DATA, REDRAW } from '../scene/dirty.js';
import { byOrder, type SceneNode } from '../scene/node.js';
import { GroupNode, MeshNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';
import { categoriesIn, type Categories } from './categories.js';
import { mappingOf, NAMES, orientationOf } from './cube.js';
import { Fitter, isHandle } from './fit.js';
import { keysOf, type Key } from './legend-keys.js';
import { titlesIn } from './titles.js';

const plotsByScene = new WeakMap<Scene, Set<Plot>>();

/** The axes of a scene that are not hidden. */
export const plotsIn = (scene: Scene): Plot[] =>
  [...(plotsByScene.get(scene) ?? [])].filter(({ node }) => node.scene === scene && node.shown && node.count);

function membersOf(node: SceneNode, found: SceneNode[] = []): SceneNode[] {
  for (const child of node.children ?? []) {
    if (child instanceof MeshNode || isHandle(child)) found.push(child);
    if (child instanceof GroupNode) membersOf(child, found);
  }
  return found;
}

/** The controller of a `<gl-axes>`. It keeps what does not depend on the camera in step with the scene. */
export class Plot implements ReactiveController {
  readonly node: AxesNode;
  titles: string[] = [];
  /** The same list for as long as it holds. */
  keys: Key[] = [];
  categories: Categories = [];
  driver?: SceneDriver;
  private readonly fitter: Fitter;
  /** What it last saw. */
  private orientation = '';
  private framedFor = '';
  private layout = -1;

  constructor(private readonly tag: GlAxes) {
    const node = (this.node = tag.node);
    this.fitter = new Fitter(node);
    node.mapping = mappingOf(node);
    tag.addController(this);
    this.enrol();
  }

  hostUpdated(): void {
    const { node, tag } = this;
    this.enrol();
    for (const name of NAMES) {
      const [from, to] = node.values[name]?.uses ? [] : (numbers(node, name) ?? []);
      tag.report(`${name} range`, from !== undefined && from === to && fault('empty-range', name, from));
    }
    const { length } = titlesIn(node.values.titles);
    tag.report('titles count', length > 3 && fault('too-many-titles', length));
  }

  private enrol(): void {
    const { driver } = this.tag;
    if (driver === this.driver) return;
    if (this.driver) {
      this.driver.watchers.delete(this.watch);
      plotsByScene.get(this.driver.scene)!.delete(this);
    }
    this.driver = driver;
    this.layout = -1;
    if (!driver) return;
    driver.watchers.add(this.watch);
    plotsByScene.set(driver.scene, (plotsByScene.get(driver.scene) ?? new Set<Plot>()).add(this));
    driver.invalidate();
  }

  /** Runs before time marks anything, so what is dirty now was changed by the author or the reader. */
  private readonly watch = (): void => {
    const { node } = this;
    const { scene, viewport } = this.driver!;
    if (node.scene !== scene) return;
    const orientation = `${orientationOf(scene)}`;
    if (orientation !== this.orientation) node.markDirty(REDRAW);
    this.orientation = orientation;
    if (node.dirty) {
      this.titles = titlesIn(node.values.titles);
      scene.cameraVersion++;
    }

    const members = membersOf(node);
    const isNew = scene.layout !== this.layout;
    const edited = members.filter(({ dirty }) => dirty);
    if (isNew || edited.length) {
      const moved = edited.filter(({ dirty }) => dirty !== MATERIAL_DATA);
      if (isNew || moved.length) this.fitter.fit(isNew ? undefined : moved);
      scene.update();
      scene.sort();
      const keys = keysOf(members.sort(byOrder));
      if (JSON.stringify(keys) !== JSON.stringify(this.keys)) this.keys = keys;
      const categories = categoriesIn(node, members);
      // The numbers' room depends on their text.
      if (categories.some((list, axis) => list !== this.categories[axis])) scene.layout++;
      this.categories = categories;
    }

    this.tag.report('copies', node.count > 1 && fault('copied-axes'));

    // Text keeps its size, so the room that it needs depends on more than the picture's shape.
    const framedFor = [
      orientation,
      node.shown,
      node.values.kind,
      this.titles,
      this.keys.length,
      viewport.box.height,
    ];
    if (`${framedFor}` !== this.framedFor) scene.layout++;
    this.framedFor = `${framedFor}`;
    this.layout = scene.layout;
  };
}
