import { GlElement } from './element.js';
import { settle } from './owner.js';

/** A tag that stands in the page's text. */
export class GlInstrument extends GlElement {
  /** @internal Writes its numbers as they are now. */
  declare present?: () => void;

  /** Resolves once it shows its present values. It never rejects. */
  get ready(): Promise<void> {
    return settle(this, () => this.driver?.viewport.drawNow()).then(this.present);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.join(true);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.join(false);
  }
}
