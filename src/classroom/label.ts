import { css } from '@lit/reactive-element';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { addStyles, html } from '../elements/dom.js';
import { showSlot } from '../elements/overlay-slot.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { GlLabel } from '../elements/tags/classroom.js';
import { covered } from '../picking/cast.js';
import { worldMatrix } from '../scene/transform.js';
import { backdrop } from './panel.js';

/** In a moving scene, rays are cast for about this share of the time, however many labels and triangles there are. */
const CASTING_SHARE = 0.05;

/** Labels that have not been placed for this long are at rest. */
const REST_MS = 300;

const styles = css`
  :host {
    position: absolute;
    inset: 0 auto auto 0;
    width: max-content;
    max-width: 16em;
    padding: 0.05em 0.4em;
    border-radius: 0.35em;
    font-size: 0.875em;
    line-height: 1.35;
    text-align: center;
    transform: translate(-50%, -50%);
    visibility: hidden;
    pointer-events: none;
    will-change: var(--gl-label-motion);
    ${backdrop}
  }
  ::slotted(:is(a, button, input, select, label, details)) {
    pointer-events: auto;
  }
  ::slotted(p) {
    margin: 0;
  }
  /* One that an unclosed label swallowed is placed from that label's middle. */
  ::slotted(gl-label) {
    inset: 50% auto auto 50% !important;
    font-size: 1em;
  }
`;

/** The labels of one scene. */
class Pins {
  readonly labels = new Set<GlLabel>();
  private castAfter = 0;
  /** Whether the last picture went by without a look at what covers each label. */
  private uncast = false;
  private restTimer = 0;
  private readonly slotStyle: CSSStyleDeclaration;

  constructor(private readonly driver: SceneDriver) {
    this.slotStyle = showSlot(driver.element).style;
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

  private place(casts: boolean): void {
    this.uncast = !casts;
    const { driver } = this;
    const { width, height } = driver.viewport.box;
    const camera = driver.viewport.cameraFor(width / height);
    const start = performance.now();
    const places = new Map<Element | undefined, number[]>();
    for (const label of this.labels) {
      const { node, style } = label;
      const point = [...worldMatrix(node).subarray(12, 15)];
      const [x, y, z, w] = transformMat4([], [...point, 1], camera.viewProjection) as number[];
      // Planes that were fitted to the meshes say nothing about labels.
      const cut = (driver.root.values.near && z < -w) || (driver.root.values.far && z > w);
      const shown = node.shown && w > 0 && !cut && Math.max(Math.abs(x), Math.abs(y)) <= w * 1.001;
      style.visibility = shown ? 'visible' : 'hidden';
      places.set(label, shown ? [((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2] : [0, 0]);
      if (shown && casts)
        style.opacity = covered(driver.scene, camera, point) ? 'var(--gl-covered-opacity, 0.35)' : '';
    }
    for (const [label, [x, y]] of places) {
      const [left, top] = places.get(label!.parentElement!) ?? [0, 0];
      (label as GlLabel).style.translate = `${x - left}px ${y - top}px`;
    }
    if (casts) this.castAfter = start + (performance.now() - start) / CASTING_SHARE;
  }
}

const pinsOf = new WeakMap<SceneDriver, Pins>();

function attach(label: GlLabel): void {
  const root = label.attachShadow({ mode: 'open' });
  let pins: Pins | undefined;
  addStyles(root, styles);
  root.append(html('slot'));
  const enrol = (): void => {
    const { driver } = label;
    const before = pins;
    if (driver && !pinsOf.has(driver)) pinsOf.set(driver, new Pins(driver));
    pins = driver && pinsOf.get(driver);
    if (pins === before) return;
    before?.labels.delete(label);
    pins?.labels.add(label);
    driver?.invalidate();
  };
  label.addController({ hostUpdated: enrol });
}

export default { attach };
