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

/** A root loses its sheets when it goes to another document, even for a moment. */
const sheetsOf = new WeakMap<ShadowRoot, Set<CSSStyleSheet>>();

/** Gives a root all of its sheets again, with one more if given. Only the page's own document can have them. */
export function adoptSheets(root: ShadowRoot, added?: CSSStyleSheet): void {
  if (added) sheetsOf.set(root, new Set(sheetsOf.get(root)).add(added));
  if (sheetsOf.has(root) && root.ownerDocument === document)
    root.adoptedStyleSheets = [...sheetsOf.get(root)!];
}

export function addStyles(root: ShadowRoot, ...styles: CSSResult[]): void {
  for (const { styleSheet, cssText } of styles)
    if (styleSheet) adoptSheets(root, styleSheet);
    else if (![...root.children].some(({ textContent }) => textContent === cssText)) addRules(root)(cssText);
}

/** Gives a shadow root a style sheet of its own. Returns the function that sets its text. */
export function addRules(root: ShadowRoot): (text: string) => void {
  if (!root.adoptedStyleSheets) {
    const style = root.appendChild(html('style'));
    return (text) => style.replaceChildren(text);
  }
  const sheet = new CSSStyleSheet();
  adoptSheets(root, sheet);
  return (text) => sheet.replaceSync(text);
}

/** The next element up in the page as it is shown, through slots and shadow roots. */
export function shownParent(element: Element): Element | undefined {
  const parent = element.parentElement;
  // Reading `assignedSlot` makes the browser assign all the slots of the host again, which is slow in a scene.
  const slot = parent?.shadowRoot && !parent.localName.startsWith('gl-') && element.assignedSlot;
  return slot || parent || (element.parentNode as ShadowRoot | null)?.host;
}
