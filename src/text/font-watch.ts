import type { ReactiveController } from '@lit/reactive-element';
import { html } from '../elements/dom.js';
import { showSlot } from '../elements/overlay-slot.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import { fault } from '../problems/fault.js';
import { PRIMITIVES } from '../scene/dirty.js';
import { fontOf, type Font } from './font.js';

/** As long as browsers hide a page's own text, before they show it in another font. */
const PATIENCE_MS = 3000;

/** Gives a mesh its font, and has the mesh built again when that changes. */
export class FontWatch implements ReactiveController {
  /** No event tells of a new style, but the same text, unseen on the page, changes its size. */
  private readonly sample = html('span');
  private readonly resized = new ResizeObserver(() => this.check());
  private readonly restyled = new MutationObserver(() => this.check());
  /** What was last read from the styles. A moving `depth` asks for it in every frame. */
  private known?: { text: string; font: Font };
  private load?: { key: string; isAwaited: boolean; hasFailed?: boolean };

  constructor(private readonly tag: GlMesh) {
    const box = html('span', '', this.sample);
    box.style.cssText = 'position:absolute;width:0;height:0;overflow:hidden;visibility:hidden';
    this.sample.style.cssText = 'position:absolute;white-space:pre;font-size:100px';
    (tag.shadowRoot ?? tag.attachShadow({ mode: 'open' })).append(box, html('slot'));
    tag.addController(this);
  }

  hostConnected(): void {
    this.resized.observe(this.sample);
    this.restyled.observe(this.tag, { attributeFilter: ['style', 'class', 'lang', 'dir'] });
    document.fonts.addEventListener('loadingdone', this.check);
  }

  hostDisconnected(): void {
    this.known = undefined;
    this.resized.disconnect();
    this.restyled.disconnect();
    document.fonts.removeEventListener('loadingdone', this.check);
  }

  hostUpdated(): void {
    const { tag, sample } = this;
    const text = tag.node.values.text?.slice(0, 100) ?? '';
    if (sample.textContent !== text) sample.textContent = text;
  }

  /** The font for a text, or nothing while that is on its way. */
  fontFor(text: string): Font | undefined {
    const { tag } = this;
    if (this.known?.text !== text) this.known = { text, font: this.read(text) };
    if (this.load?.hasFailed)
      tag.node.flag('text font', fault('font-failed', getComputedStyle(tag).fontFamily));
    return this.load?.isAwaited ? undefined : this.known.font;
  }

  private read(text: string): Font {
    // Only what a shadow root shows has styles.
    showSlot(this.tag.driver!.viewport.element);
    const font = fontOf(this.tag);
    if (this.load?.key !== font.css + text) {
      this.load = undefined;
      if (!document.fonts.check(font.css, text)) this.fetch(font, text);
    }
    return font;
  }

  private fetch({ css }: Font, text: string): void {
    const load: typeof this.load = (this.load = { key: css + text, isAwaited: true });
    const goOn = (): void => {
      load.isAwaited = false;
      if (load === this.load) this.rebuild();
    };
    const arrival = document.fonts
      .load(css, text)
      .catch(() => (load.hasFailed = true))
      .then(goOn);
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(
      () => load.isAwaited && goOn(),
    );
    this.tag.owner.wait(Promise.race([arrival, late]));
  }

  private readonly check = (): void => {
    if (this.known && this.known.font.key !== fontOf(this.tag).key) this.rebuild();
  };

  private rebuild(): void {
    this.known = undefined;
    this.tag.node.markDirty(PRIMITIVES);
  }
}
