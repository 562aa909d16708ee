import { css } from '@lit/reactive-element';
import { addStyles } from './dom.js';

/** Stray text and paragraphs among a scene's tags stay unseen. What is meant to show sets its own `visibility`. */
const styles = css`
  :host slot:not([name]) {
    display: flex;
    flex-flow: column wrap;
    align-items: start;
    align-content: space-between;
    position: absolute;
    inset: 0;
    visibility: hidden;
    pointer-events: none;
  }
  ::slotted(p) {
    display: contents;
  }
  ::slotted(br) {
    display: none;
  }
`;

/** Lays a scene's children over its picture, for labels, links and instruments. */
export function showSlot(scene: Element): HTMLSlotElement {
  const root = scene.shadowRoot!;
  addStyles(root, styles);
  const slot = root.querySelector<HTMLSlotElement>('slot:not([name])') ?? document.createElement('slot');
  if (!slot.parentNode) root.querySelector('[part=notice]')!.before(slot);
  return slot;
}
