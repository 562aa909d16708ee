import type { Declaration } from '../elements/attribute.js';
import type { GlElement } from '../elements/element.js';

type Listener = (declaration: Declaration) => void;

const listenersOf = new WeakMap<GlElement, Set<Listener>>();

/** Tells of each attribute or property that is set on a tag. No observer sees the properties. Returns what stops it. */
export function listenTo(tag: GlElement, listener: Listener): () => void {
  const listeners = listenersOf.get(tag) ?? new Set();
  listenersOf.set(tag, listeners.add(listener));
  tag.markup.echo ??= (declaration) => listeners.forEach((each) => each(declaration));
  return () => listeners.delete(listener);
}
