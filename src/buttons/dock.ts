import { css } from '@lit/reactive-element';
import { addStyles } from '../elements/dom.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';
import { controlsOutside, Twin } from './twins.js';

const styles = css`
  [part='dock'] {
    position: fixed;
    inset: auto 0 0;
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0 2em;
    box-sizing: border-box;
    max-height: 40%;
    padding: 0.5em 1em;
    overflow: auto;
    font-variant-numeric: tabular-nums;
    accent-color: var(--gl-accent, #3b76d6);
  }
  [part='dock'] label {
    display: flex;
    align-items: center;
    gap: 0.6em;
    max-width: 100%;
    min-height: 44px;
  }
  [part='dock'] :is(input, select) {
    min-width: 0;
    font: inherit;
  }
  [part='dock'] [type='range'] {
    width: 14em;
    height: 44px;
    direction: ltr;
  }
  [part='dock'] [aria-hidden]:not(:empty) {
    min-width: 5ch;
  }
`;

/** The strip under a fullscreen picture, with twins of the inputs that stand outside its scene. */
export class Dock implements ViewportObserver {
  private readonly box: HTMLElement;
  private readonly resizes: ResizeObserver;
  private twins = new Map<Element, Twin>();

  /** `resized` hears of its height. */
  constructor(
    private readonly viewport: Viewport,
    resized: (height: number) => void,
  ) {
    const box = (this.box = viewport.addPart('div', 'dock'));
    addStyles(viewport.element.shadowRoot!, styles);
    // The page hears the click of the original.
    box.addEventListener('click', (event) => event.stopPropagation());
    box.addEventListener('keydown', (event) => event.stopPropagation());
    viewport.observers.add(this);
    this.drawn();
    resized(box.offsetHeight);
    // A change of size from within an observer is an error on the page.
    this.resizes = new ResizeObserver(() => setTimeout(() => box.isConnected && resized(box.offsetHeight)));
    this.resizes.observe(box);
  }

  /** Steps and scripts move inputs too, and each move is drawn. */
  drawn(): void {
    const { twins, box } = this;
    const controls = controlsOutside(this.viewport.element.owner);
    if (controls.length !== twins.size || controls.some((control) => !twins.has(control))) {
      this.twins = new Map(controls.map((control) => [control, twins.get(control) ?? new Twin(control)]));
      for (const [control, { row }] of twins) if (!this.twins.has(control)) row.remove();
      // A row that is being dragged must stay in place.
      [...this.twins.values()].forEach(
        ({ row }, k) => row.parentNode || box.insertBefore(row, box.children[k] ?? null),
      );
    }
    for (const twin of this.twins.values()) twin.update();
    box.style.display = controls.length ? '' : 'none';
  }

  remove(): void {
    this.resizes.disconnect();
    this.viewport.observers.delete(this);
    this.box.remove();
  }
}
