import type { GlElement } from '../elements/element.js';
import type { FaultAbout } from '../elements/problem-log.js';
import { suggest } from '../problems/catalog/suggest.js';
import { fault } from '../problems/fault.js';
import { clean } from '../values/plain.js';
import { tagMeanings, TAGS } from './vocabulary.js';

const NAMES = TAGS.map((tag) => tag.slice(3));
const awaited = new WeakMap<GlElement, Set<string>>();

/** Checks a tag again when the page defines another, which may give it a meaning or a slot. */
export function recheckWhenDefined(element: GlElement, name: string): void {
  const names = awaited.get(element) ?? new Set();
  if (names.has(name)) return;
  awaited.set(element, names.add(name));
  // The promise may outlive the tag. It rejects for a name that no element can have.
  const held = new WeakRef(element);
  customElements.whenDefined(name).then(
    () => held.deref()?.refresh(),
    () => {},
  );
}

/** The start tag of ours that an unknown name probably stands for. */
export function tagMeantBy(name: string, isOurs = name.startsWith('gl-')): string | undefined {
  const word = name.replace(/^(gl|g[1i]?(?=-)|lg|a(?=-))[-_:‐-―]?/, '');
  const close = suggest(word, NAMES);
  // The page's own elements are none of our business.
  if (isOurs || !word.includes('-')) return tagMeanings(word)[0] ?? (close && `<gl-${close}>`);
}

/** The fault of a tag that looks like one of ours, and is none. */
export function unknownTag(about: Element): FaultAbout | undefined {
  const name = about.localName;
  if (customElements.get(name) || about.matches('svg *, math *')) return;
  const isOurs = name.startsWith('gl-');
  if (!isOurs && !(about instanceof HTMLUnknownElement) && about.matches(':defined')) return;
  const [tidy, ...rest] = clean(name).split(' ');
  if (TAGS.includes(tidy)) return { ...fault('odd-tag-name', tidy, rest.length > 0), about };
  const meant = tagMeantBy(tidy, isOurs);
  if (meant || isOurs) return { ...fault('unknown-tag', meant, TAGS), about };
}

/** The misspelt tags in a scene, or among those that a group repeats. What stands in a label or a caption is the page's own. */
export function unknownTags(scene: GlElement, root: ParentNode = scene): FaultAbout[] {
  return [...root.querySelectorAll(`:not(${TAGS}, gl-label *, gl-step *)`)].flatMap((tag) => {
    const found = tag.closest('gl-scene') === (root === scene ? scene : null) && unknownTag(tag);
    if (found) recheckWhenDefined(scene, tag.localName);
    return found || [];
  });
}
