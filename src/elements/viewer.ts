import { pictures } from '../assets/pictures.js';
import { asFault } from '../problems/fault.js';
import { missingChunk } from '../problems/missing-chunk.js';
import type { Shot } from '../render/frame.js';
import { resolveCamera, type Camera, type CameraState, type Pose } from '../scene/camera.js';
import { memo } from '../scene/memo.js';
import { PICTURE, type NodeKind } from '../scene/node.js';
import { hadContext } from '../stage/context.js';
import { paint, requestFrame, screens, stageGpu, tidy, type Screen } from '../stage/stage.js';
import { angles, color, keyword, number, text, vector } from '../values/kinds.js';
import {
  attribute,
  type Declaration,
  type NumberInput,
  type SwitchInput,
  type VectorInput,
} from './attribute.js';
import { CanvasBox, length } from './canvas-box.js';
import { Controls } from './controls.js';
import { GlElement } from './element.js';
import { viewerSheet } from './styles.js';

export interface BlobOptions {
  /** In pixels. With one of the two, the other keeps the scene's proportions. */
  width?: number;
  height?: number;
  /** `image/png` unless given. */
  type?: string;
  quality?: number;
}

/** Pictures less than this far apart are one motion. */
const STREAK_MS = 200;

const knownCameras = memo<Camera>();

/** Whether the parser has passed a node's end tag. */
const isParsed = (node: Node | null): boolean =>
  document.readyState !== 'loading' || (!!node && (!!node.nextSibling || isParsed(node.parentNode)));

/** What `<gl-scene>` and `<gl-view>` share: a canvas, and a camera on a scene's content. */
export class GlViewer extends GlElement implements Screen {
  /** @internal */
  static override kind: NodeKind = 'view';

  /** In CSS pixels or percent, as on `<img>`. CSS wins. Without it, the scene is as wide as its line. */
  @attribute(length) declare width?: NumberInput;
  /** In CSS pixels or percent, as on `<img>`. CSS wins. */
  @attribute(length) declare height?: NumberInput;
  /** The colour behind the content. It is transparent unless set. */
  @attribute(color, '#0000') declare background: VectorInput;
  /** Where the camera stands. Without it, the camera frames the content from a three-quarter view. */
  @attribute(vector(3)) declare eye?: VectorInput;
  /** The point that the camera looks at. */
  @attribute(vector(3), '0 0 0') declare target: VectorInput;
  /** The direction that is up in the picture. */
  @attribute(vector(3), '0 1 0') declare up: VectorInput;
  /** The way that the camera looks, in place of `target`. */
  @attribute(vector(3)) declare direction?: VectorInput;
  /** An orthographic camera shows what a perspective one would at the distance of its target. */
  @attribute(keyword('perspective orthographic'), 'perspective') declare projection: string;
  /** The vertical angle of view, in degrees. */
  @attribute(angles(1), 45) declare fov: NumberInput;
  /** The distance to the near plane, fitted to the content unless set. Orthographic allows zero and below. */
  @attribute(number) declare near?: NumberInput;
  /** The distance to the far plane, fitted to the content unless set. */
  @attribute(number) declare far?: NumberInput;
  /** left right bottom top at the near plane (1 unless set), in place of `fov`. The aspect ratio does not change it. */
  @attribute(vector(4)) declare frustum?: VectorInput;
  /** 16 numbers, column by column, in place of `eye`, `target` and `up`. */
  @attribute(vector(16)) declare viewMatrix?: VectorInput;
  /** 16 numbers, column by column, in place of `projection`, `fov`, `near` and `far`. */
  @attribute(vector(16)) declare projectionMatrix?: VectorInput;
  /** Orbit, pan, zoom and reset by mouse, touch and keyboard. `capture` also takes the wheel and every gesture. */
  @attribute(keyword('off on capture', 'on'), false) declare controls: SwitchInput;
  /** Drawn pixels for each CSS pixel: the device's, at most 2, unless set. Below 1 shows square pixels. */
  @attribute(number, undefined, PICTURE, 'resolution') declare resolution?: NumberInput;
  /** Post effects, in order: `bloom`, `blur(2)`, `edges`, `grayscale`, `vignette`. */
  @attribute(text, undefined, PICTURE, 'effects') declare effects?: string;
  /** What the picture shows, for those who cannot see it. */
  @attribute(text) declare alt?: string;

  /** @internal */
  readonly canvas = document.createElement('canvas');
  /** @internal */
  readonly box = new CanvasBox(this);
  /** @internal */
  readonly cameraState: CameraState = {};
  /** @internal Run in order on each shot before it is drawn; features change or use it. */
  readonly beforeDraw: ((shot: Shot) => void)[] = [];
  /** @internal */
  visible = false;
  /** @internal Of the last picture. */
  drawCalls = 0;
  /** @internal Whether it has had a picture. */
  started = false;
  /** @internal */
  halted = false;
  /** @internal Whether the last picture left out every mesh. */
  missed = false;
  /** @internal Whether the last picture was one of a motion. */
  declare fleeting?: boolean;
  /** @internal */
  declare notice: HTMLElement;
  private dirty = true;
  /** How many pictures have followed each other closely, as under a drag or a script's animation. */
  private streak = 0;
  private drawnAt = 0;
  private readonly orbit = new Controls(this);

  /** Resolves once the present markup is drawn, with every load finished or failed. It never rejects. */
  get ready(): Promise<void> {
    this.scene?.want();
    return this.settle(() => this.drawNow()).then(() => tidy());
  }

  /** Where the camera is now, after orbiting and formulas. */
  get camera(): Pose {
    const { eye, target, up } = this.cameraNow() ?? { eye: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0] };
    return { eye: [...eye], target: [...target], up: [...up] };
  }

  /** The camera's matrices as they are now, column-major. Null while it shows no scene. */
  get matrices(): { view: number[]; projection: number[] } | null {
    const camera = this.cameraNow();
    return camera ? { view: [...camera.view], projection: [...camera.projection] } : null;
  }

  /** A promise of the picture, at any size. */
  async toBlob(options: BlobOptions = {}): Promise<Blob> {
    return (await import('../features/snapshot.js')).snapshot(this, options);
  }

  protected override createRenderRoot(): DocumentFragment {
    const root = this.shadowRoot ?? this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [viewerSheet()];
    root.append(this.canvas);
    this.canvas.part = 'canvas';
    (this.notice = this.addPart('div', 'notice')).role = 'alert';
    return root;
  }

  /** @internal Adds an element to the shadow DOM. */
  addPart<K extends keyof HTMLElementTagNameMap>(tag: K, name: string): HTMLElementTagNameMap[K] {
    const element = this.shadowRoot!.appendChild(document.createElement(tag));
    element.part = name;
    return element;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    screens.add(this);
    this.halted = false;
    this.applied('alt');
    this.applied('controls');
    requestFrame();
    // The page's context can be made in the wait for the first frame, or for features.
    if (!hadContext() && !document.hidden)
      setTimeout(() => {
        this.box.locate();
        if (this.visible && !this.halted) stageGpu(this.box.pixels());
      });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    screens.delete(this);
    this.join(false);
    // A scene that is only being moved is back, and drawn, before this runs.
    queueMicrotask(() => this.isConnected || tidy(true));
  }

  /** @internal Moving the tag reads its attributes again but writes none, so the reader's orbit stays. */
  override write(declaration: Declaration, raw: unknown): void {
    if (/^(eye|target|direction|viewMatrix)$/.test(declaration.name)) this.orbit.reset();
    super.write(declaration, raw);
  }

  protected override applied(name: string, _byInput?: boolean): void {
    const { values } = this.node;
    if (name === 'width' || name === 'height') this.box.applySize();
    if (name === 'alt') this.canvas.ariaLabel = (values.alt as string) || '3D scene';
    if (name === 'controls') this.orbit.enable(values.controls as string);
  }

  /** @internal Uses a module once it has loaded. `ready` waits for that. */
  later<T>(loading: Promise<T>, use: (module: T) => void): void {
    this.wait(loading.then(use, missingChunk).catch((thrown) => this.report('feature', asFault(thrown))));
  }

  /** @internal */
  recover(): void {
    this.invalidate();
    this.later(import('./recovery.js'), ({ recover }) => recover(this));
  }

  /** @internal Printing waits for nothing, so a scene whose files have not come prints its poster or `alt`. */
  beforePrint(waiting: unknown): void {
    if (this.started || !waiting) this.drawNow();
    else if (!this.node.values.poster) {
      const alt = this.addPart('div', 'alt');
      alt.textContent = this.canvas.ariaLabel;
      addEventListener('afterprint', () => alt.remove(), { once: true });
    }
  }

  /** @internal The camera at this moment, with all changes so far applied. */
  cameraNow(): Camera | undefined {
    this.scene?.sync();
    if (!this.visible) this.box.measure();
    return this.scene && this.cameraFor(this.box.width / this.box.height || 1);
  }

  /** @internal */
  cameraFor(aspect: number): Camera {
    const { content } = this.scene!;
    const { cameraState } = this;
    return knownCameras(this, [content.cameraVersion, content.layout, aspect, cameraState.adjust], () =>
      resolveCamera(this.node, content, aspect, cameraState),
    );
  }

  /** @internal What to draw, at the canvas's size unless another is given. */
  shot(size = this.box.pixels(), aspect = this.box.width / this.box.height): Shot {
    const shot = {
      content: this.scene!.content,
      camera: this.cameraFor(aspect),
      view: this.node,
      pictures,
      ...size,
    };
    for (const step of this.beforeDraw) step(shot);
    return shot;
  }

  /** @internal */
  invalidate(): void {
    this.dirty = true;
    this.wake();
  }

  /** @internal Asks for a frame if there is something new that can be seen. */
  wake(): void {
    if (this.visible && !this.halted && (this.dirty || this.scene?.moving)) requestFrame();
  }

  /** @internal */
  frame(now: number): boolean {
    this.box.locate();
    const { scene } = this;
    if (!scene || !this.visible || this.halted || scene.holds || !(this.dirty || scene.moving)) return false;
    // Half of the content would be framed and drawn, only to be replaced.
    if (!isParsed(scene)) return true;
    if (scene.advance(now) && this.dirty) {
      this.streak = now - this.drawnAt < STREAK_MS ? this.streak + 1 : 0;
      this.drawnAt = now;
      this.draw(this.streak > 3 || scene.moving);
      // A script's loop changes the scene in every frame. Asking only after each change would draw every other one.
      if (this.streak > 3) return true;
    }
    return this.dirty || scene.moving;
  }

  /** @internal Draws what has changed at once, on the screen or off it. */
  drawNow(): void {
    const { scene, box } = this;
    if (!scene) return;
    scene.want();
    box.locate();
    box.measure();
    scene.sync();
    if (this.dirty && !this.halted && !scene.holds) this.draw();
  }

  private draw(fleeting?: boolean): void {
    const { box } = this;
    const { content, playback } = this.scene!;
    this.dirty = false;
    if (!box.width || !box.height) return;
    try {
      const shot = this.shot();
      const list = paint(this, shot, (this.fleeting = fleeting));
      if (!list) {
        this.halted = true;
        return this.recover();
      }
      const { draws, culled } = list;
      this.drawCalls = draws.length + culled.length;
      this.report('camera', shot.camera.fault);
      const missed = this.drawCalls > 0 && !draws.length;
      if (missed || this.missed)
        this.later(import('./nothing-in-view.js'), ({ checkView }) => checkView(this));
      this.missed = missed;
      this.report('draw');
      this.started = true;
      playback.clock.start();
      this.dispatchEvent(new CustomEvent('gl-frame', { detail: { time: content.time } }));
    } catch (thrown) {
      this.report('draw', asFault(thrown));
    }
  }
}
