import type { ReactiveController } from '@lit/reactive-element';
import { asFault } from '../problems/fault.js';
import type { RenderView } from '../render/frame.js';
import type { Camera, CameraState } from '../scene/camera.js';
import { isNearGuessed } from '../scene/depth-range.js';
import { memo } from '../scene/memo.js';
import { resolveCamera } from '../scene/resolve-camera.js';
import { CanvasPresenter } from '../stage/canvas-presenter.js';
import { hadContext } from '../stage/context.js';
import { freeUnused, isStageGiven, requestFrame, screens, stageGpu, type Screen } from '../stage/loop.js';
import { CanvasBox } from './canvas-box.js';
import { Controls } from './controls.js';
import { html, withAttribute } from './dom.js';
import type { Mark, Pin } from './marks.js';
import type { Cause } from './markup.js';
import { awaitedBy } from './needs.js';
import { isPlainlyInView } from './plainly-in-view.js';
import { Recovery } from './recovery.js';
import type { SceneDriver } from './scene-driver.js';
import { StatsBadge } from './stats-badge.js';
import { subjects } from './subjects.js';
import type { GlViewer } from './viewer.js';

/** Pictures less than this far apart are one motion, once there have been more than a few. */
const STREAK_MS = 200;
const LONG_STREAK = 3;

/** Stands in for the camera of a viewport's own attributes, as on a `<gl-view>`. */
export interface CameraRig {
  resolve(aspect: number): Camera;
  /** Changes a view before it is drawn. */
  stage(view: RenderView): void;
}

/** Hears of a viewport's changes even while it is off the screen, where it asks for no frame. */
export interface ViewportObserver {
  invalidated?(): void;
  woken?(): void;
  drawn?(): void;
  /** Whether it has the viewport drawn off the screen too. */
  readonly watching?: boolean;
  /** What it would show over a picture that is being saved. */
  marks?(view: RenderView): Mark[];
  pins?(view: RenderView): Pin[];
}

const knownCameras = memo<Camera>();

/** Whether the parser has passed a node's end tag. */
const isParsed = (node: Node | null): boolean =>
  document.readyState !== 'loading' || (!!node && (!!node.nextSibling || isParsed(node.parentNode)));

/** The controller of the canvas of a scene or view. It decides when to draw, and with which camera. */
export class Viewport implements Screen, ReactiveController {
  readonly presenter = new CanvasPresenter();
  readonly canvas = this.presenter.canvas;
  readonly cameraState: CameraState = {};
  readonly observers = new Set<ViewportObserver>();
  readonly box: CanvasBox;
  readonly controls: Controls;
  rig?: CameraRig;
  visible = false;
  /** Set while it cannot or may not be drawn. */
  halted = false;
  /** Whether its picture is out of date. */
  dirty = true;
  /** Whether it has had a picture. */
  started = false;
  /** Whether some picture has shown a mesh. */
  hasShown = false;
  /** Whether the last picture was one of a motion. */
  transient = false;
  /** Of the last picture. */
  drawCalls = 0;
  /** The CSS pixels that the bar of `buttons` covers at the picture's right. */
  barWidth = 0;
  private recovery?: Recovery;
  private stats?: StatsBadge;
  /** How many pictures have followed each other closely, as under a drag or a script's animation. */
  private streak = 0;
  private drawnAt = 0;

  constructor(readonly element: GlViewer) {
    this.box = new CanvasBox(this);
    this.controls = new Controls(this);
    element.owner.viewports.add(this);
    element.addController(this);
  }

  get driver(): SceneDriver | undefined {
    return this.element.driver;
  }

  get alt(): string {
    return this.element.node.values.alt || '3D scene';
  }

  get active(): boolean {
    return this.visible || !!this.presenter.linking || [...this.observers].some(({ watching }) => watching);
  }

  hostConnected(): void {
    screens.add(this);
    this.halted = false;
    this.applied('alt', 'move');
    this.applied('controls', 'move');
    requestFrame();
    // The page's context can be made in the wait for the first frame, or for subjects.
    if (!hadContext() && !document.hidden)
      setTimeout(() => {
        this.box.locate();
        if (this.visible && !this.halted) stageGpu(this.box.pixels());
      });
  }

  hostDisconnected(): void {
    screens.delete(this);
    // A scene that is only being moved is back, and drawn, before this runs.
    queueMicrotask(() => this.element.isConnected || freeUnused(true));
  }

  /** Follows one of the tag's attributes. */
  applied(name: string, cause: Cause): void {
    const { values } = this.element.node;
    for (const { controls } of this.driver?.viewport === this ? this.driver.owner.viewports : [this])
      controls.handling?.applied(this.element, name, cause);
    if (name === 'width' || name === 'height') this.box.applySize();
    if (name === 'alt') this.canvas.setAttribute('aria-label', this.alt);
    if (name === 'controls') this.controls.enable(values.controls);
    if (name === 'show' && values.show?.includes('stats')) this.stats ??= new StatsBadge(this);
  }

  /** Adds an element to the shadow DOM. */
  addPart<K extends keyof HTMLElementTagNameMap>(tag: K, name: string): HTMLElementTagNameMap[K] {
    return this.element.shadowRoot!.appendChild(html(tag, name));
  }

  /** Adds a small box of text that screen readers and the pointer pass over. */
  addBadge(name: string): HTMLElement {
    return withAttribute(
      Object.assign(this.addPart('div', name), { className: 'badge' }),
      'aria-hidden',
      'true',
    );
  }

  contextChanged(): void {
    this.invalidate();
    (this.recovery ??= new Recovery(this)).decideSoon();
  }

  /** The camera at this moment, with all changes so far applied. */
  cameraNow(): Camera | undefined {
    this.driver?.sync();
    if (!this.visible) this.box.measure();
    return this.driver && this.cameraFor(this.box.width / this.box.height || 1);
  }

  cameraFor(aspect: number): Camera {
    if (this.rig) return this.rig.resolve(aspect);
    const { scene } = this.driver!;
    const { cameraState } = this;
    return knownCameras(this, [scene.cameraVersion, scene.layout, aspect, cameraState.adjust], () =>
      resolveCamera(this.element.node, scene, aspect, cameraState),
    );
  }

  /** What to draw, at the canvas's size unless another is given. */
  renderView(size = this.box.pixels(), aspect = this.box.width / this.box.height): RenderView {
    const { scene, environment } = this.driver!;
    const view = {
      scene,
      camera: this.cameraFor(aspect),
      viewNode: this.element.node,
      subjects,
      environment,
      chunks: [],
      ...size,
    };
    this.rig?.stage(view);
    return view;
  }

  /** Marks the picture as out of date and, for a scene's own, those of its views too. */
  invalidate(): void {
    const { driver } = this;
    this.dirty = true;
    this.wake();
    for (const observer of this.observers) observer.invalidated?.();
    if (driver?.viewport === this)
      for (const viewport of driver.owner.viewports) if (viewport !== this) viewport.invalidate();
  }

  /** Asks for a frame if there is something new that can be seen. */
  wake(): void {
    if (this.visible && !this.halted && (this.dirty || this.driver?.moving)) requestFrame();
    for (const observer of this.observers) observer.woken?.();
  }

  frame(now: number): boolean {
    this.box.locate();
    const { driver } = this;
    if (!this.visible || this.halted || this.isHeld() || !driver || !(this.dirty || driver.moving))
      return false;
    // Half of the scene would be framed and drawn, only to be replaced.
    if (!isParsed(driver.element)) return true;
    // Bringing the scene up to date may find an input that needs another subject.
    if (driver.advance(now) && this.dirty && !this.isHeld()) {
      this.streak = now - this.drawnAt < STREAK_MS ? this.streak + 1 : 0;
      this.drawnAt = now;
      this.draw(this.streak > LONG_STREAK || driver.moving);
      // A script's loop changes the scene in every frame. Asking only after each change would draw every other one.
      if (this.streak > LONG_STREAK) return true;
    }
    return this.dirty || driver.moving;
  }

  /** Draws what has changed at once, on the screen or off it. Only an `urgent` picture waits for its programs. */
  drawNow(urgent?: boolean): void {
    const { driver, box } = this;
    if (!driver) return;
    driver.want();
    box.locate();
    box.measure();
    driver.sync();
    if (this.dirty && !this.halted && !this.isHeld(urgent) && !isStageGiven()) this.draw(false, urgent);
  }

  /** Whether a subject or a program that the picture needs is on its way. The wait counts for `ready` and the progress bar. */
  private isHeld(urgent?: boolean): boolean {
    const { owner } = this.element;
    const { linking } = this.presenter;
    const loads = awaitedBy(owner);
    // The markup check should not wait its turn behind them.
    if (loads.length) this.driver?.lintTrigger.checkIfDue();
    if (linking && !urgent) loads.push(linking);
    for (const load of loads) {
      owner.wait(load);
      owner.progress.track(load);
    }
    return loads.length > 0;
  }

  private draw(transient: boolean, urgent?: boolean): void {
    const { box, element, canvas } = this;
    const { scene, playback } = this.driver!;
    this.dirty = false;
    if (!box.width || !box.height) return;
    try {
      const view = this.renderView();
      const queue = this.presenter.present(view, { transient: (this.transient = transient), urgent });
      if (!queue) {
        const { linking } = this.presenter;
        if (linking) {
          this.dirty = true;
          return element.owner.wait(linking.then(() => this.wake()));
        }
        this.halted = true;
        return this.contextChanged();
      }
      this.drawCalls = queue.drawCalls + queue.culled;
      canvas.toggleAttribute('data-coarse', element.node.isCoarse);
      element.report('camera', view.camera.fault);
      if (isNearGuessed(view.camera) || !isPlainlyInView(view)) element.need('visibility', false);
      else this.hasShown = true;
      element.report('draw');
      this.started = true;
      playback.clock.start();
      for (const observer of this.observers) observer.drawn?.();
      element.dispatchEvent(new CustomEvent('gl-frame', { detail: { time: scene.time } }));
    } catch (thrown) {
      element.report('draw', asFault(thrown));
    }
  }
}
