import { RootNode } from '../../scene/nodes.js';
import { environment } from '../../values/environment.js';
import { fog } from '../../values/fog.js';
import { inequalities, keyword, keywords, number, text, toggle } from '../../values/kinds.js';
import { attribute, type NumberInput, type SwitchInput } from '../attribute.js';
import { useFiles } from '../loader.js';
import type { Cause } from '../markup.js';
import type { Problem } from '../problem-log.js';
import { SceneDriver } from '../scene-driver.js';
import type { TagHit } from '../slots.js';
import { subjectOrError } from '../subjects.js';
import { GlViewer, overlaysFor } from '../viewer.js';
import type { GlMesh } from './mesh.js';

/** The counts are of the content, before culling and without helpers. */
export interface Stats {
  triangles: number;
  lines: number;
  points: number;
  drawCalls: number;
  fps: number;
}

/** What lies under a pixel. `point` and `normal` are in world space. */
export type Hit = TagHit<GlMesh>;

/**
 * A 3D picture, with its camera and clock. Meshes, lights and groups go inside it.
 *
 * @tag gl-scene
 * @slot fallback - Shown where the browser has no WebGL2.
 * @fires gl-frame - A picture was drawn. `detail.time` is its time.
 * @fires gl-camera - The reader moved the camera. `detail` is the new `camera`.
 * @fires gl-problem - Something new is wrong. `detail` is its entry in `problems`.
 * @csspart canvas - The picture.
 * @csspart row - The cells of the row of `data` under the pointer.
 * @csspart dimensions - The lines and numbers of a mesh's `show="dimensions"`.
 * @csspart notice - The box that shows errors.
 * @csspart pause - The button that pauses motion.
 * @csspart buttons - The bar of `buttons`.
 * @csspart button - Each of them. It also has its word as a part, such as `fullscreen`.
 * @csspart backdrop - In fullscreen, the copy of the page's background.
 * @csspart dock - In fullscreen, the strip with the inputs that stand outside the scene.
 * @csspart poster - The image of `poster`.
 * @csspart alt - The text of `alt`, printed in place of a picture whose files have not come.
 * @csspart progress - The bar that shows during a long wait for a file, or for a part of gl-scene.
 * @csspart menu - The menu of the `save` button.
 * @csspart recording - The cover that shows while a video is made.
 * @csspart hint - The hints on how to turn and zoom.
 * @csspart steps - In fullscreen, the caption and buttons of steps that stand outside the scene.
 * @csspart empty - The note that says why the picture is empty.
 * @csspart stats - The figures of `show="stats"`.
 */
export class GlScene extends GlViewer {
  /** @internal */
  static override nodeType = RootNode;
  /** @internal */
  declare readonly node: RootNode;
  /** @internal A click that is listened for here has the mesh that was hit as its target. */
  static override pickedEvents = /click/;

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
  /** Helpers. `stats` is frames a second, triangles and draw calls. `shadow` is a soft one, on an unseen floor. */
  @attribute(keywords('stats axes grid lights shadow'), undefined, { needs: overlaysFor })
  declare show?: string;
  /** Light and reflections from `studio`, `sky`, a panorama (also `.hdr`), or six faces: right, left, top, bottom,
   * front, back. `none` leaves only the lights. */
  @attribute(environment, undefined, { needs: 'environment' }) declare environment?: string;
  /** Shows the environment behind the scene. It may also name a picture of its own, as `environment` does. */
  @attribute(environment, undefined, { needs: 'environment' }) declare skybox?: string | boolean;
  /** Multiplies all light before tone mapping. */
  @attribute(number, 1) declare exposure: NumberInput;
  /** How bright light is brought into range. Unless set, it is `neutral` for `pbr` meshes and `none` for the rest. */
  @attribute(keyword('none neutral aces')) declare toneMapping?: string;
  /** A colour, then the distances at which the fog starts and at which it hides everything. */
  @attribute(fog) declare fog?: string;
  /** Removes from all meshes the part where a linear inequality holds, such as `x > 0`. */
  @attribute(inequalities, undefined, { needs: 'cuts' }) declare cut?: string;
  /** The URL of an image to show until the scene is drawn with its files, and for as long as a model fails. */
  @attribute(text) declare poster?: string;
  /** `lazy` fetches files only once the scene is near the screen. */
  @attribute(keyword('lazy eager'), 'lazy') declare loading: string;
  /** Buttons over the picture, in this order. One that the device cannot serve is not shown. Bare, it is `fullscreen reset`. */
  @attribute(keywords('fullscreen reset save ar vr', Infinity, ['fullscreen', 'reset']), undefined, {
    needs: 'buttons',
  })
  declare buttons?: SwitchInput;
  /** The URL of a USDZ file, which the `ar` button opens in Quick Look on an iPhone or iPad. */
  @attribute(text) declare arSrc?: string;
  /** What a length of 1 stands for, such as `mm`. Dimensions show it, and AR the content at its true size. */
  @attribute(text) declare unit?: string;
  /** Shows no notices on the page. Problems still go to the console. */
  @attribute(toggle, false) declare quiet: SwitchInput;

  private readonly ownDriver = new SceneDriver(this.viewport, this.node);

  /** What is wrong now. An entry leaves when its cause is mended. */
  get problems(): Problem[] {
    this.ownDriver.sync();
    this.owner.problems.flush();
    return this.owner.problems.published;
  }

  /** How much it holds and how fast it is drawn. */
  get stats(): Stats {
    const { scene, playback } = this.ownDriver;
    this.ownDriver.sync();
    const { triangles, lines, points } = scene.batches.totals;
    return { triangles, lines, points, drawCalls: this.viewport.drawCalls, fps: playback.fps };
  }

  /** The scene's time now, in seconds. */
  get currentTime(): number {
    const { clock } = this.ownDriver.playback;
    // While frames come, the time is that of the picture.
    if (!this.viewport.visible || !this.ownDriver.moving) clock.advance();
    return clock.time;
  }

  /** What is drawn at a point, in CSS pixels from the scene's top left. */
  async pick(x: number, y: number): Promise<Hit | null> {
    return (await subjectOrError('picking')).pick(this.viewport, x, y) as Hit | null;
  }

  /**
   * Lets local files stand in, on the whole page, for URLs that end in their names. It takes files, and entries or
   * handles from a drop, which may be folders. Resolves to their paths. It also takes a function that finds the file
   * for a URL.
   */
  async useFiles(
    files:
      Iterable<File | FileSystemEntry | FileSystemHandle | null> | ((url: string) => Blob | null | undefined),
  ): Promise<string[]> {
    return useFiles(typeof files === 'function' ? files : [...files]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.join(true, this.ownDriver);
    this.ownDriver.lintTrigger.checkSoon();
  }

  /** @internal */
  override applied(name: string, cause: Cause): void {
    super.applied(name, cause);
    this.ownDriver.applied(name, cause);
  }
}
