import { css, type CSSResult } from '@lit/reactive-element';
import { addStyles, html, shownParent } from '../elements/dom.js';
import type { GlElement } from '../elements/element.js';
import { showSlot } from '../elements/overlay-slot.js';

/** White behind dark text and black behind light text, whether or not the page declares a colour scheme. */
export const backdrop = css`
  background: var(--gl-backdrop, Canvas);
  @supports (color: oklch(from currentColor l c h)) {
    background: var(--gl-backdrop, oklch(from currentColor clamp(0.2, (0.6 - l) * 99, 1) 0 0 / 0.88));
  }
`;

/** A label beside an input. */
export const fieldStyles = css`
  [part='panel'] {
    display: flex;
    align-items: center;
    gap: 0.6em;
    max-width: var(--gl-slider-width, 28em);
    margin: 0.25em 0;
  }
  [part='label'] {
    min-width: var(--gl-label-width, 4em);
    overflow-wrap: anywhere;
  }
  [part='input'] {
    flex: 1 1 8em;
    min-width: 5em;
    direction: ltr;
  }
`;

const styles = css`
  :host {
    display: block;
    min-width: 0;
    max-width: 100%;
  }
  /* What a self-closed tag swallowed is not hidden with it. */
  :host([hidden]) {
    display: contents;
  }
  :host([hidden]) [part='panel'],
  [hidden],
  [part='notice']:empty {
    display: none !important;
  }
  [part='panel'] {
    box-sizing: border-box;
    margin: 0.5em 0;
    font-variant-numeric: lining-nums tabular-nums;
    visibility: inherit;
    break-inside: avoid;
  }
  [part='panel'].over {
    margin: 6px;
    padding: 0.3em 0.6em;
    border-radius: 6px;
    font-size: 0.8em;
    visibility: visible;
    pointer-events: auto;
    ${backdrop}
  }
  [part='notice'] {
    border-left: 4px solid #f66;
    border-radius: 6px;
    background: #1c1f26;
    color: #fff;
    font:
      13px system-ui,
      sans-serif;
    overflow-wrap: anywhere;
    direction: ltr;
  }
  /* It covers no picture here, so it may take the lines that it needs. */
  [part='notice'] * {
    --lines: 12 !important;
  }
`;

/** The scene whose tag an element stands in, if any. Its slot is shown, so that the element lies over the picture. */
export function sceneAround(element: Element): Element | undefined {
  let up = shownParent(element);
  while (up && up.localName !== 'gl-scene') up = shownParent(up);
  if (up?.shadowRoot) showSlot(up);
  return up;
}

/** Gives an instrument its shadow DOM, and returns the box to fill. Content that the tag swallowed follows the box. */
export function createPanel(element: GlElement, own: CSSResult): HTMLElement {
  const root = element.attachShadow({ mode: 'open' });
  const panel = html('div', 'panel');
  const notice = html('div', 'notice');
  notice.setAttribute('role', 'alert');
  addStyles(root, styles, own);
  root.append(panel, notice, html('slot'));
  element.addController({ hostConnected: () => panel.classList.toggle('over', !!sceneAround(element)) });
  return panel;
}

/** Lets the keyboard reach a panel for as long as it is too narrow for its figures and scrolls. */
export function allowScrolling(panel: HTMLElement): void {
  panel.setAttribute('role', 'group');
  new ResizeObserver(() => {
    if (panel.scrollWidth > panel.clientWidth) panel.tabIndex = 0;
    else panel.removeAttribute('tabindex');
  }).observe(panel);
}
