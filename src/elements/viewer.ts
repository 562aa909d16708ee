import { ViewNode } from '../scene/nodes.js';
import { freeUnused } from '../stage/loop.js';
import { effectList } from '../values/effects.js';
import { angles, color, keyword, number, text, turnRate, vector } from '../values/kinds.js';
import { length } from '../values/numeric.js';
import type { Numeric } from '../values/value.js';
import { attribute, type NumberInput, type SwitchInput, type VectorInput } from './attribute.js';
import { addStyles, html, withAttribute } from './dom.js';
import { GlElement } from './element.js';
import type { Cause } from './markup.js';
import { settle } from './owner.js';
import type { BlobOptions, SubjectName } from './slots.js';
import { viewerStyles } from './styles.js';
import { subjectOrError } from './subjects.js';
import { Viewport } from './viewport.js';

/** Only a resolution that may be below 1 is drawn off the screen first. */
const mayBeCoarse = (resolution: Numeric): boolean => resolution.uses !== undefined || resolution[0] < 1;

/** @internal The subjects that the words of `show` need. The stats and a view's frustum need none of their own. */
export const overlaysFor = (helpers: string[]): SubjectName[] =>
  helpers.flatMap((helper) =>
    helper === 'shadow' ? 'ground' : helper === 'stats' || helper === 'frustum' ? [] : 'overlays',
  );

/** What `<gl-scene>` and `<gl-view>` share: a canvas, and a camera on a scene. */
export class GlViewer extends GlElement {
  /** @internal */
  static override nodeType = ViewNode;
  /** @internal */
  declare readonly node: ViewNode;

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
  /** Orbit, pan, zoom and reset by mouse, touch and keyboard. `capture` also takes the wheel and every gesture. `look` looks around from one place. */
  @attribute(keyword('off on capture look', 'on'), false) declare controls: SwitchInput;
  /** Turns the view by so many degrees a second, or 20. It stops while the reader handles the scene. */
  @attribute(turnRate, false, { needs: 'handling' }) declare autoRotate: SwitchInput | number;
  /** The least and the greatest distance from the pivot that the reader can zoom to. Unless set, they suit the content. */
  @attribute(vector(2), undefined, { needs: 'handling' }) declare distanceRange?: VectorInput;
  /** The lowest and the highest that the reader can orbit to, in degrees above the level. */
  @attribute(angles(2), undefined, { needs: 'handling' }) declare tiltRange?: VectorInput;
  /** How far round the reader can orbit, in degrees to the right of the front: from, and to. */
  @attribute(angles(2), undefined, { needs: 'handling' }) declare turnRange?: VectorInput;
  /** Drawn pixels for each CSS pixel: the device's, at most 2, unless set. Below 1 shows square pixels. */
  @attribute(number, undefined, { needs: (resolution) => mayBeCoarse(resolution) && ['post'] })
  declare resolution?: NumberInput;
  /** Post effects, in order: `bloom`, `blur(2)`, `edges`, `grayscale`, `vignette`. */
  @attribute(effectList, undefined, { needs: 'post' }) declare effects?: string;
  /** What the picture shows, for those who cannot see it. */
  @attribute(text) declare alt?: string;

  /** @internal */
  readonly viewport: Viewport = new Viewport(this);

  /** Resolves once the present markup is drawn, with every load finished or failed. It never rejects. */
  get ready(): Promise<void> {
    this.driver?.want();
    return settle(this, () => this.viewport.drawNow()).then(() => freeUnused());
  }

  /** Where the camera is now, after orbiting and formulas. */
  get camera(): { eye: number[]; target: number[]; up: number[] } {
    const { eye, target, up } = this.viewport.cameraNow() ?? {
      eye: [0, 0, 1],
      target: [0, 0, 0],
      up: [0, 1, 0],
    };
    return { eye: [...eye], target: [...target], up: [...up] };
  }

  /** The camera's matrices as they are now, column-major. Null while it shows no scene. */
  get matrices(): { view: number[]; projection: number[] } | null {
    const camera = this.viewport.cameraNow();
    return camera ? { view: [...camera.view], projection: [...camera.projection] } : null;
  }

  /** Frames the content as it is now, and drops the reader's pan and zoom. The angle that they look from stays. */
  reframe(): void {
    this.viewport.controls.reframe();
  }

  /** A promise of the picture, at any size. */
  async toBlob(options: BlobOptions = {}): Promise<Blob> {
    return (await subjectOrError('toBlob'))(this.viewport, options);
  }

  protected override createRenderRoot(): DocumentFragment {
    const root = this.shadowRoot ?? this.attachShadow({ mode: 'open' });
    const { canvas } = this.viewport;
    addStyles(root, viewerStyles);
    canvas.part = 'canvas';
    root.append(canvas, withAttribute(html('div', 'notice'), 'role', 'alert'));
    return root;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.join(false);
  }

  /** @internal */
  override applied(name: string, cause: Cause): void {
    this.viewport.applied(name, cause);
  }
}
