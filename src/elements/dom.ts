import type { CSSResult } from '@lit/reactive-element';

// Panels and buttons are made with these and not with lit-html. That creates a Trusted Types policy of its own on
// import, so `trusted-types gl-scene` would no longer be enough for a page.

/** An HTML element that pages can style by its part name. */
export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  part = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (part) element.part = part;
  element.append(...children);
  return element;
}

export function addStyles(root: ShadowRoot, ...styles: CSSResult[]): void {
  for (const { styleSheet } of styles)
    if (!root.adoptedStyleSheets.includes(styleSheet!)) root.adoptedStyleSheets.push(styleSheet!);
}

/** The next element up in the page as it is shown, through slots and shadow roots. */
export function shownParent(element: Element): Element | undefined {
  const parent = element.parentElement;
  // Reading `assignedSlot` makes the browser assign all the slots of the host again, which is slow in a scene.
  const slot = parent?.shadowRoot && !parent.localName.startsWith('gl-') && element.assignedSlot;
  return slot || parent || (element.parentNode as ShadowRoot | null)?.host;
}
