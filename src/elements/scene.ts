import { Content } from '../scene/content.js';
import { EVERYTHING, PICTURE } from '../scene/node.js';
import { scalar } from '../scene/read.js';
import { keyword, keywords, number, text, toggle } from '../values/kinds.js';
import { attribute, type Declaration, type NumberInput, type SwitchInput } from './attribute.js';
import { elementOf } from './element.js';
import type { GlMesh } from './mesh.js';
import { forEachMember, GlMember } from './member.js';
import { Playback } from './playback.js';
import type { Problem } from './problems.js';
import { GlViewer } from './viewer.js';

/** The counts are of the content, before culling and without helpers. */
export interface Stats {
  triangles: number;
  lines: number;
  points: number;
  drawCalls: number;
  fps: number;
}

/** What lies under a pixel. `point` and `normal` are in world space. */
export interface Hit {
  element: GlMesh;
  /** Which copy, under `count`. */
  index: number;
  point: number[];
  normal: number[];
  uv: number[] | null;
}

/**
 * A 3D picture, with its camera and clock. Meshes, lights and groups go inside it.
 *
 * @tag gl-scene
 * @slot fallback - Shown where the browser has no WebGL2.
 * @fires gl-frame - A picture was drawn. `detail.time` is its time.
 * @fires gl-camera - The reader moved the camera. `detail` is the new `camera`.
 * @fires gl-problem - Something new is wrong. `detail` is its entry in `problems`.
 * @csspart canvas - The picture.
 * @csspart notice - The box that shows errors.
 * @csspart pause - The button that pauses motion.
 * @csspart poster - The image of `poster`.
 * @csspart alt - The text of `alt`, printed in place of a picture whose files have not come.
 * @csspart progress - The bar that shows a model loading.
 * @csspart hint - The hint on how to zoom.
 * @csspart stats - The figures of `show="stats"`.
 */
export class GlScene extends GlViewer {
  /** `left` puts z into the screen. Shapes and models are mirrored to face the camera; own vertices are not. */
  @attribute(keyword('right left'), 'right') declare handedness: string;
  /** On, light is summed in linear space and shown as sRGB. `off` does the arithmetic on raw values. */
  @attribute(toggle, true) declare gamma: SwitchInput;
  /** Setting it seeks, in seconds. An input here drives the clock. */
  @attribute(number, 0) declare time: NumberInput;
  /** Stops the clock. */
  @attribute(toggle, false) declare paused: SwitchInput;
  /** Seconds of the scene's time for each real second. */
  @attribute(number, 1) declare speed: NumberInput;
  /** Draws no more often than this many times a second. */
  @attribute(number) declare maxFps?: NumberInput;
  /** Changes what `random` and `pick` give. */
  @attribute(number, 0) declare seed: NumberInput;
  /** Helpers. `stats` is frames a second, triangles and draw calls. */
  @attribute(keywords('stats axes grid lights'), undefined, PICTURE, {
    stats: 'stats',
    axes: 'overlays',
    grid: 'overlays',
    lights: 'overlays',
  })
  declare show?: string;
  /** Light and reflections from `studio`, `sky`, a panorama (also `.hdr`), or six faces: right, left, top, bottom,
   * front, back. `none` leaves only the lights. */
  @attribute(text, undefined, PICTURE, 'environment') declare environment?: string;
  /** Shows the environment behind the scene. It may also name a picture of its own, as `environment` does. */
  @attribute(text, undefined, PICTURE, 'environment') declare skybox?: string | boolean;
  /** Multiplies all light before tone mapping. */
  @attribute(number, 1, PICTURE, 'finish') declare exposure: NumberInput;
  /** How bright light is brought into range. Unless set, it is `neutral` for `pbr` meshes and `none` for the rest. */
  @attribute(keyword('none neutral aces'), undefined, PICTURE, 'finish') declare toneMapping?: string;
  /** A colour, then the distances at which the fog starts and at which it hides everything. */
  @attribute(text, undefined, PICTURE, 'finish') declare fog?: string;
  /** The URL of an image to show until the first picture. */
  @attribute(text) declare poster?: string;
  /** `lazy` fetches files only once the scene is near the screen. */
  @attribute(keyword('lazy eager'), 'lazy') declare loading: string;
  /** Shows no notices on the page. Problems still go to the console. */
  @attribute(toggle, false) declare quiet: SwitchInput;

  /** @internal */
  readonly content = new Content();
  /** @internal Its own canvas, and every `<gl-view>` of it. */
  readonly viewers = new Set<GlViewer>([this]);
  /** @internal Run before each frame. While there are any, frames keep coming. */
  readonly tickers = new Set<() => void>();
  /** @internal Run when the scene is brought up to date, for features that watch the page. */
  readonly watchers = new Set<() => void>();
  /** @internal The built-in names that its values use, each of which hides an input of that name. */
  readonly builtIns = new Set<string>();
  /** @internal How many features the picture is waiting for. */
  holds = 0;
  /** @internal Lets its files load. */
  declare want: () => void;
  /** @internal */
  readonly wanted = new Promise<void>((resolve) => (this.want = resolve));
  /** @internal */
  readonly playback = new Playback(this);
  private readonly additions = new MutationObserver(() => this.checkSoon());
  private unchecked = false;
  /** Whether `time` was set and has yet to reach the clock. Moving the tag reads it again, and must not seek. */
  private seeks = false;

  constructor() {
    super();
    const { content } = this;
    content.onChange = () => this.invalidate();
    content.report = (node, topic, fault) => elementOf(node)?.report(topic, fault);
    content.numberNodes = () => {
      let order = 0;
      forEachMember(this, ({ node }) => (node.order = ++order));
    };

    this.addEventListener('slotchange', () => {
      for (const node of [...content.nodes]) (elementOf(node) as GlMember).place?.();
      forEachMember(this, (member) => member.place());
    });
  }

  /** What is wrong now. An entry leaves when its cause is mended. */
  get problems(): Problem[] {
    this.sync();
    this.log.flush();
    return this.log.problems;
  }

  /** How much it holds and how fast it is drawn. */
  get stats(): Stats {
    this.sync();
    const [points, lines, triangles] = this.content.counts;
    return { triangles, lines, points, drawCalls: this.drawCalls, fps: this.playback.fps };
  }

  /** The scene's time now, in seconds. */
  get currentTime(): number {
    const { clock } = this.playback;
    // While frames come, the time is that of the picture.
    if (!this.visible || !this.moving) clock.advance();
    return clock.time;
  }

  /** What is drawn at a point, in CSS pixels from the scene's top left. */
  async pick(x: number, y: number): Promise<Hit | null> {
    return (await import('../features/pick.js')).pick(this, x, y);
  }

  /**
   * Lets local files stand in, on the whole page, for URLs that end in their names. It takes files, and entries or
   * handles from a drop, which may be folders. Resolves to their paths.
   */
  async useFiles(files: Iterable<File | FileSystemEntry | FileSystemHandle | null>): Promise<string[]> {
    const choices = [...files];
    return (await import('./local-files.js')).useFiles(choices);
  }

  override addEventListener<K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (this: HTMLElement, event: HTMLElementEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...call: Parameters<EventTarget['addEventListener']>): void;
  override addEventListener(...call: Parameters<EventTarget['addEventListener']>): void {
    super.addEventListener(...(call as [string, EventListener]));
    // A click that is listened for here has the mesh that was hit as its target.
    if (/click/.test(call[0])) this.use('pointer', false);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.join(true, this);
    this.checkSoon();
  }

  /** @internal Whether time changes the picture. */
  get moving(): boolean {
    return this.tickers.size > 0 || (this.playback.clock.rate !== 0 && this.animated);
  }

  /** @internal Whether anything that is not hidden depends on the time. */
  get animated(): boolean {
    for (const node of this.content.timed) if (node.shown) return true;
    return false;
  }

  /** @internal Marks every canvas of the scene as out of date. */
  override invalidate(): void {
    super.invalidate();
    for (const viewer of this.viewers) if (viewer !== this) viewer.invalidate();
  }

  /** @internal Moves the scene to a frame. Returns false where that frame is skipped. */
  advance(now: number): boolean {
    if (!this.playback.tick(now)) return false;
    this.sync();
    return true;
  }

  /** @internal Applies every change so far to the content. */
  sync(): void {
    const { content, playback } = this;
    if (!this.scene) return;
    if (this.additions.takeRecords().length || this.unchecked) this.check();
    for (const watcher of this.watchers) watcher();
    playback.update();
    if (content.timed.size && content.time !== playback.clock.time) this.invalidate();
    content.update(playback.clock.time);
  }

  /** @internal */
  noteBuiltIns(names: string[]): void {
    const { size } = this.builtIns;
    for (const name of names) this.builtIns.add(name);
    if (this.builtIns.size > size) this.checkSoon();
  }

  /** @internal */
  override write(declaration: Declaration, raw: unknown): void {
    this.seeks ||= declaration.name === 'time';
    super.write(declaration, raw);
  }

  protected override applied(name: string, byInput?: boolean): void {
    super.applied(name, byInput);
    const { content, node, playback } = this;
    const { values } = node;
    if (name === 'time' && (this.seeks || byInput)) {
      this.seeks = false;
      playback.clock.seek(scalar(node, name)!);
    }
    if (name === 'controls') playback.label = undefined;
    playback.update();
    if (/^(gamma|seed|handedness)$/.test(name)) {
      content.gamma = values.gamma as boolean;
      content.seed = Math.round(scalar(node, 'seed')! * 1024);
      content.leftHanded = values.handedness === 'left';
      if (!byInput && name !== 'gamma') content.layout++;
      for (const each of content.nodes) each.touch(EVERYTHING);
    }
    if (values.loading === 'eager') this.want();
    if (name === 'quiet') this.notice.classList.toggle('quiet', values.quiet as boolean);
    if (name === 'poster') this.later(import('./poster.js'), ({ updatePoster }) => updatePoster(this));
  }

  private checkSoon(): void {
    // One record is news enough, and each costs about as much as the tag that it tells of.
    this.additions.disconnect();
    this.unchecked = true;
    if (this.visible) this.invalidate();
  }

  /** Loads the full check of the markup if there is an unknown tag, or an input with a built-in name. */
  private check(): void {
    if ((this.unchecked = document.readyState === 'loading')) return;
    this.additions.observe(this, { childList: true, subtree: true });
    const names = [...this.builtIns].map((name) => `[name="${name}"],[id="${name}"]`);
    const root = this.getRootNode() as Document;
    if (
      this.querySelector(':not(gl-mesh,gl-light,gl-texture,gl-group,br,p,div)') ||
      this.textContent!.trim() ||
      root.querySelector(`:is(input,select,gl-slider):is(${names})`)
    )
      this.use('lint', false);
  }
}
