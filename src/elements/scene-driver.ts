import { fault, type Fault } from '../problems/fault.js';
import type { Environment } from '../render/slots.js';
import { COPIES, EVERYTHING } from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import type { RootNode } from '../scene/nodes.js';
import { scalar } from '../scene/read.js';
import { Scene, type SceneListener } from '../scene/scene.js';
import { tagOf } from './element.js';
import { EnvironmentFiles } from './environment-files.js';
import { LintTrigger } from './lint-trigger.js';
import type { Cause } from './markup.js';
import { forEachMember, GlMember, place } from './member.js';
import type { Owner } from './owner.js';
import { Playback } from './playback.js';
import { Poster } from './poster.js';
import { noticeBoxOf } from './problem-log.js';
import { prefetchSubject, subjects } from './subjects.js';
import type { GlViewer } from './viewer.js';
import type { Viewport } from './viewport.js';

/** The controller of a `<gl-scene>`. It keeps the scene's data in step with its tags and its clock. */
export class SceneDriver implements SceneListener {
  readonly element: GlViewer;
  readonly owner: Owner;
  readonly scene: Scene;
  readonly playback: Playback;
  readonly lintTrigger: LintTrigger;
  /** Run whenever the scene is brought up to date, for what watches the page. */
  readonly watchers = new Set<() => void>();
  /** Run after that, for what follows the meshes. One that changes the scene updates it again. */
  readonly followers = new Set<() => void>();
  readonly prefetch = prefetchSubject;
  /** Lets its files load. */
  declare want: () => void;
  readonly wanted = new Promise<void>((resolve) => (this.want = resolve));
  private environmentFiles?: EnvironmentFiles;
  private poster?: Poster;

  /** `viewport` is the scene's own canvas. */
  constructor(
    readonly viewport: Viewport,
    readonly root: RootNode,
  ) {
    const element = (this.element = viewport.element);
    this.owner = element.owner;
    this.scene = new Scene(root, this, subjects);
    this.playback = new Playback(this);
    this.lintTrigger = new LintTrigger(viewport);
    element.addEventListener('slotchange', () => {
      for (const { tag } of [...this.scene.nodes]) if (tag instanceof GlMember) place(tag);
      forEachMember(element, place);
    });
  }

  /** Whether time changes the picture. */
  get moving(): boolean {
    return this.playback.clock.rate !== 0 && this.animated;
  }

  /** Whether anything that is there, or may appear, depends on the time. */
  get animated(): boolean {
    for (const node of this.scene.timed)
      if (node.shown && (node.count || node.timed & COPIES || !node.copies)) return true;
    return false;
  }

  get environment(): Environment | undefined {
    return this.environmentFiles?.environment;
  }

  /** Marks every canvas of the scene as out of date. */
  invalidate(): void {
    this.viewport.invalidate();
  }

  /** Moves the scene to a frame. Returns false where that frame is skipped. */
  advance(now: number): boolean {
    if (!this.playback.tick(now)) return false;
    this.sync();
    return true;
  }

  /** Applies every change so far to the scene's data. */
  sync(): void {
    const { scene, playback } = this;
    if (!this.element.driver) return;
    this.lintTrigger.checkIfDue();
    this.owner.inputs?.takeChanges();
    for (const watcher of this.watchers) watcher();
    playback.update();
    if (scene.timed.size && scene.time !== playback.clock.time) this.invalidate();
    scene.update(playback.clock.time);
    for (const follow of this.followers) follow();
  }

  /** Follows one of the scene's own attributes. */
  applied(name: string, cause: Cause): void {
    const { scene, root, playback, element } = this;
    const { values } = root;
    // Moving the tag reads `time` again, and must not seek.
    if (name === 'time' && cause !== 'move') playback.clock.seek(scalar(root, 'time'));
    playback.update(name === 'controls');
    if (name === 'gamma' || name === 'seed' || name === 'handedness') {
      scene.gamma = values.gamma;
      scene.seed = Math.round(scalar(root, 'seed') * 1024);
      scene.leftHanded = values.handedness === 'left';
      if (cause !== 'input' && name !== 'gamma') scene.layout++;
      for (const node of scene.nodes) node.markDirty(EVERYTHING);
    }
    if (name === 'show' && values.show?.includes('shadow')) scene.layout++;
    if (values.environment || values.skybox) this.environmentFiles ??= new EnvironmentFiles(element, root);
    if (values.loading === 'eager') this.want();
    if (name === 'quiet') noticeBoxOf(this.owner)!.classList.toggle('quiet', values.quiet);
    if (name === 'poster') (this.poster ??= new Poster(this)).update();
    // Formulas may cross for a moment. Plain numbers that do are a mistake.
    if (name === 'fog')
      element.report(
        'fog order',
        Array.isArray(values.fog) && values.fog[5] < values.fog[4] && fault('fog-order'),
      );
  }

  changed(): void {
    this.invalidate();
  }

  report(node: SceneNode, topic: string, wrong?: Fault | false): void {
    tagOf(node)?.report(topic, wrong);
  }

  numberNodes(): void {
    let order = 0;
    forEachMember(this.element, ({ node }) => (node.order = ++order));
  }
}
