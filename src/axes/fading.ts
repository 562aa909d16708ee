import type { Viewport } from '../elements/viewport.js';
import { isHidden } from '../labels/cover.js';

/** In a moving scene, rays are cast for about this share of the time. */
const CASTING_SHARE = 0.03;
/** A scene that has not been drawn for this long is at rest. */
const REST_MS = 300;

/** Marks the texts whose point of an axis is hidden by the content. */
export class Fader {
  /** Each with its point in world space. */
  readonly texts = new Map<Element, number[]>();
  private castAfter = 0;
  private restTimer = 0;

  constructor(private readonly viewport: Viewport) {}

  drawn(): void {
    clearTimeout(this.restTimer);
    if (!this.texts.size) return;
    if (!this.viewport.transient || performance.now() >= this.castAfter) this.cast();
    else this.restTimer = setTimeout(() => this.cast(), REST_MS);
  }

  private cast(): void {
    const start = performance.now();
    const { driver, box } = this.viewport;
    // A scene that has changed since is about to be drawn again.
    if (!driver || this.viewport.dirty) return;
    const camera = this.viewport.cameraFor(box.width / box.height);
    for (const [text, point] of this.texts)
      text.toggleAttribute('data-hidden', isHidden(driver.scene, camera, point));
    this.castAfter = start + (performance.now() - start) / CASTING_SHARE;
  }
}
