import { RootNode } from '../scene/nodes.js';
import { html, withAttribute } from './dom.js';
import type { Viewport } from './viewport.js';

export const hasPoster = ({ element: { node } }: Viewport): boolean =>
  node instanceof RootNode && !!node.values.poster;

/** Shows the author's `slot="fallback"` in place of the picture, or else the poster, or else `alt`. */
export function addFallback(viewport: Viewport): HTMLElement {
  const slot = viewport.addPart('slot', 'fallback');
  slot.name = 'fallback';
  // The canvas has this text as its name already.
  if (!hasPoster(viewport)) slot.append(withAttribute(html('div', '', viewport.alt), 'aria-hidden', 'true'));
  return slot;
}
