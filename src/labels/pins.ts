import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { addStyles, html } from '../elements/dom.js';
import type { Pin } from '../elements/marks.js';
import { showSlot } from '../elements/overlay-slot.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { GlLabel } from '../elements/tags/label.js';
import type { GlOutput } from '../elements/tags/formulas.js';
import type { GlHandle } from '../elements/tags/handle.js';
import type { ViewportObserver } from '../elements/viewport.js';
import type { RenderView } from '../render/frame.js';
import type { Camera } from '../scene/camera.js';
import { worldMatrix } from '../scene/transform.js';
import { isCovered } from './cover.js';
import { LabelCopies } from './label-copies.js';
import { ownRule } from './own-rule.js';
import { labelStyles, slotStyles } from './styles.js';

/** In a moving scene, rays are cast for about this share of the time, however many labels and triangles there are. */
const CASTING_SHARE = 0.05;

/** Labels that have not been placed for this long are at rest. */
const REST_MS = 300;

const COVERED_OPACITY = 0.35;

/** A tag whose HTML stands at its point in the picture. */
export type Pinned = GlLabel | GlHandle;

const isLabel = (tag: Pinned): tag is GlLabel => tag.localName === 'gl-label';

/** Sets a property over the page's rules. A rule that is left alone costs no styling. */
function force(style: CSSStyleDeclaration, name: string, value: string): void {
  if (style.getPropertyValue(name) !== value) style.setProperty(name, value, 'important');
}

const copiesOf = new WeakMap<Pinned, LabelCopies>();

/** The box of each of a label's instances: itself, or its copies. `own` is its rule. */
function boxesOf(label: Pinned, own: CSSStyleDeclaration): HTMLElement[] {
  const { copyNames, shown, count } = label.node;
  // A handle, which is pinned too, is one input however many copies its group has.
  if (copyNames && isLabel(label) && !copiesOf.has(label)) copiesOf.set(label, new LabelCopies(label));
  const copies = copiesOf.get(label);
  if (!copies) return [label];
  label.shadowRoot!.querySelector('slot')!.hidden = !!copyNames;
  force(own, 'display', copyNames ? 'contents' : '');
  if (copyNames) force(own, 'opacity', '');
  const boxes = copies.update(copyNames && shown ? count : 0);
  return copyNames ? boxes : [label];
}

/** The labels and handles of one scene. */
class Pins implements ViewportObserver {
  /** Each with its own rule. Its `style` attribute is the page's, which may rewrite or remove it at any time. */
  readonly labels = new Map<Pinned, CSSStyleDeclaration>();
  /** Where each box is on the page, by its style: from the picture's middle. */
  private places = new Map<CSSStyleDeclaration, [Pinned, number[]]>();
  private castAfter = 0;
  /** Whether the last picture went by without a look at what covers each label. */
  private uncast = false;
  private restTimer = 0;
  private readonly slotStyle: CSSStyleDeclaration;

  constructor(private readonly driver: SceneDriver) {
    this.slotStyle = showSlot(driver.element).style;
    addStyles(driver.element.shadowRoot!, slotStyles);
    driver.viewport.observers.add(this);
    // Text keeps its size, so it takes more of a smaller picture, even one of the same proportions.
    let { height } = driver.viewport.box;
    driver.watchers.add(() => {
      if (height !== driver.viewport.box.height && this.labels.size) driver.scene.layout++;
      height = driver.viewport.box.height;
    });
    driver.element.addEventListener('gl-frame', () => {
      if (!this.labels.size) return;
      this.noteMotion();
      this.place(!driver.viewport.transient || performance.now() >= this.castAfter);
    });
  }

  /** On layers of their own, labels move without being painted again. At rest they leave them, for sharp text. */
  private noteMotion(): void {
    const style = this.slotStyle;
    if (this.restTimer) style.setProperty('--gl-label-motion', 'translate');
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.restTimer = 0;
      style.removeProperty('--gl-label-motion');
      if (!this.uncast || !this.driver.element.isConnected) return;
      // The scene may have changed since its last picture.
      this.driver.sync();
      this.place(true);
    }, REST_MS);
  }

  pins({ scene, camera, width, height, pixelRatio }: RenderView): Pin[] {
    const size = [width / pixelRatio, height / pixelRatio];
    return [...this.labels].flatMap(([label, own]) => {
      // The picture may be of another moment than the last one on the page.
      for (const output of label.querySelectorAll<GlOutput>('gl-output')) output.present?.();
      return boxesOf(label, own).flatMap((box, instance) => {
        const { point, place } = this.locate(label, instance, camera, size);
        if (!place) return [];
        const style = box === label ? own : box.style;
        const shown = getComputedStyle(box);
        const covered = +(shown.getPropertyValue('--gl-covered-opacity') || COVERED_OPACITY);
        const uncovered = style.getPropertyPriority('opacity') ? 1 : +shown.opacity;
        const opacity = isCovered(scene, camera, point) ? covered : uncovered;
        return { box, from: this.places.get(style)?.[1] ?? [0, 0], to: place, opacity };
      });
    });
  }

  /** A label's point and, if it is shown, its place from the middle of a picture. */
  private locate(label: Pinned, instance: number, camera: Camera, [width, height]: number[]) {
    const { node } = label;
    const { root, scene } = this.driver;
    const point = [...worldMatrix(node, instance).subarray(12, 15)];
    const [x, y, z, w] = transformMat4([], [...point, 1], camera.viewProjection) as number[];
    // Planes that were fitted to the meshes say nothing about labels.
    const cut =
      (root.values.near && z < -w) ||
      (root.values.far && z > w) ||
      // A handle stays, since the reader could not bring it back.
      (isLabel(label) && scene.subjects.axes?.cutsOff(node, point));
    const shown =
      node.shown && node.count && w > 0 && !cut && Math.max(Math.abs(x), Math.abs(y)) <= w * 1.001;
    return { point, place: shown ? [((x / w) * width) / 2, ((-y / w) * height) / 2] : undefined };
  }

  private place(casts: boolean): void {
    this.uncast = !casts;
    const { driver } = this;
    const { width, height } = driver.viewport.box;
    const camera = driver.viewport.cameraFor(width / height);
    const start = performance.now();
    const places = (this.places = new Map<CSSStyleDeclaration, [Pinned, number[]]>());
    this.slotStyle.setProperty('--gl-picture-width', `${width}`);
    this.slotStyle.setProperty('--gl-picture-height', `${height}`);
    for (const [label, own] of this.labels) {
      boxesOf(label, own).forEach((box, instance) => {
        const style = box === label ? own : box.style;
        const { point, place } = this.locate(label, instance, camera, [width, height]);
        force(style, 'visibility', place ? 'var(--gl-label-visibility, visible)' : 'hidden');
        places.set(style, [label, place ?? [0, 0]]);
        if (place && casts)
          force(
            style,
            'opacity',
            isCovered(driver.scene, camera, point) ? `var(--gl-covered-opacity, ${COVERED_OPACITY})` : '',
          );
      });
    }
    for (const [style, [label, [x, y]]] of places) {
      // One that an unclosed label swallowed is placed from that label's middle.
      const [left, top] = places.get(this.labels.get(label.parentElement as Pinned)!)?.[1] ?? [0, 0];
      force(style, '--gl-label-x', `${x - left}`);
      force(style, '--gl-label-y', `${y - top}`);
    }
    if (casts) this.castAfter = start + (performance.now() - start) / CASTING_SHARE;
  }
}

const pinsOf = new WeakMap<SceneDriver, Pins>();

/** Gives a tag its shadow root, and keeps it at its point from then on. */
export function pin(label: Pinned): void {
  const root = label.attachShadow({ mode: 'open' });
  let pins: Pins | undefined;
  addStyles(root, labelStyles);
  root.append(html('slot'));
  const style = ownRule(label);
  const enrol = (): void => {
    const { driver } = label;
    const before = pins;
    if (driver && !pinsOf.has(driver)) pinsOf.set(driver, new Pins(driver));
    pins = driver && pinsOf.get(driver);
    if (pins === before) return;
    before?.labels.delete(label);
    pins?.labels.set(label, style);
    if (driver) driver.scene.layout++;
    driver?.invalidate();
  };
  label.addController({ hostUpdated: enrol });
}

/** What is pinned in a scene, each with its boxes. */
export function pinnedIn(driver: SceneDriver): Map<Pinned, HTMLElement[]> {
  // A label that has just left is struck off only in its next update.
  const labels = [...(pinsOf.get(driver)?.labels ?? [])].filter(([label]) => label.driver === driver);
  return new Map(labels.map(([label, own]) => [label, boxesOf(label, own)]));
}
