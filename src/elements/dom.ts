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

/** For ARIA, whose properties such as `role` came later than the oldest browsers. */
export function withAttribute<T extends Element>(element: T, name: string, value: string): T {
  element.setAttribute(name, value);
  return element;
}

// Safari before 16.4 has no constructed style sheets. Elsewhere they are better than `<style>`, which a policy may forbid.

export function addStyles(root: ShadowRoot, ...styles: CSSResult[]): void {
  const adopted = root.adoptedStyleSheets;
  for (const { styleSheet, cssText } of styles)
    if (styleSheet) adopted.includes(styleSheet) || adopted.push(styleSheet);
    else if (![...root.children].some(({ textContent }) => textContent === cssText)) addRules(root)(cssText);
}

/** Gives a shadow root a style sheet of its own. Returns the function that sets its text. */
export function addRules(root: ShadowRoot): (text: string) => void {
  if (!root.adoptedStyleSheets) {
    const style = root.appendChild(html('style'));
    return (text) => style.replaceChildren(text);
  }
  const sheet = new CSSStyleSheet();
  root.adoptedStyleSheets.push(sheet);
  return (text) => sheet.replaceSync(text);
}

/** The next element up in the page as it is shown, through slots and shadow roots. */
export function shownParent(element: Element): Element | undefined {
  const parent = element.parentElement;
  // Reading `assignedSlot` makes the browser assign all the slots of the host again, which is slow in a scene.
  const slot = parent?.shadowRoot && !parent.localName.startsWith('gl-') && element.assignedSlot;
  return slot || parent || (element.parentNode as ShadowRoot | null)?.host;
}
