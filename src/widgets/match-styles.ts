import { shownParent } from '../elements/dom.js';

/** What follows from a label's place, or from the size of its text. */
const OWN = /^(--gl-label-|visibility|will-change|(perspective|transform)-origin)/;
const PLACED =
  /^(display|opacity|translate|transform|inset-.*|top|right|bottom|left|width|height|inline-size|block-size)$/;

const outerValue = (element: Element, name: string): string =>
  getComputedStyle(shownParent(element)!).getPropertyValue(name);

/**
 * The page's rules do not reach a copy in a shadow root. This gives it, and all inside it, the styles in which it
 * differs from its original. Both must be in the page, with the same elements inside.
 */
export function matchStyles(original: Element, copy: Element): void {
  const [wanted, present] = [original, copy].map((element) => getComputedStyle(element));
  const { style } = copy as HTMLElement;
  const isLabel = copy.localName === 'gl-label';
  // Others follow these two, and then need no value of their own.
  for (const name of style ? ['color', 'font-size', ...wanted] : []) {
    if (OWN.test(name) || (isLabel && PLACED.test(name))) continue;
    const value = wanted.getPropertyValue(name);
    const own = present.getPropertyValue(name);
    // What both take from around them, or from their text's colour, goes on doing so.
    const follows = (): boolean =>
      (name !== 'color' && value === wanted.color && own === present.color) ||
      (value === outerValue(original, name) && own === outerValue(copy, name));
    if (value !== own && !follows()) style.setProperty(name, value);
  }
  [...copy.children].forEach((child, k) => original.children[k] && matchStyles(original.children[k], child));
}
