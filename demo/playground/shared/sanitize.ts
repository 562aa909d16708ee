import createPurifier from 'dompurify';
import { tagMeantBy } from '../../../src/lint/tags.js';
import { elementsIn } from './elements-in.js';
import { allowsAttribute, allowsType, HTML_TAGS, MATH_TAGS, safeStyle } from './policy.js';
import { tags } from './tags.js';

/** The playground writes into each start tag where it stands in the editor. */
export const PLACE_ATTRIBUTE = 'data-place';

/** Something to say about the start tag at `place` in the editor. */
export interface Remark {
  level: 'error' | 'warning';
  message: string;
  place?: number;
  attribute?: string;
  /** Its kind, for one that may follow from another. */
  code?: string;
}

export interface CleanMarkup {
  /** In a document where nothing loads or runs. */
  content: DocumentFragment;
  places: Map<Node, number>;
  /** What was left out. */
  remarks: Remark[];
}

/** The tag of ours that an element which HTML does not know may be meant as. */
const meantBy = (element: Element): string | undefined =>
  element instanceof HTMLUnknownElement || element.localName.includes('-')
    ? tagMeantBy(element.localName)
    : undefined;

function whyNoElement(element: Element): string {
  const name = element.localName;
  const meant = meantBy(element);
  if (meant) return `it is not a gl-scene tag. Did you mean ${meant}?`;
  if (name === 'script')
    return 'no script runs here. Use formulas and inputs, or type="x-shader/x-fragment" for shader text.';
  if (name === 'input') return 'its type must be range, number, color, checkbox, radio or text.';
  if (name === 'style') return 'use a style attribute instead.';
  if (name.startsWith('gl-')) return `the tags are ${[...tags.keys()].join(', ')}.`;
  return 'only gl-scene’s tags, inputs and plain HTML are kept.';
}

function whyNoAttribute(name: string): string {
  if (name.startsWith('on')) return 'no script runs here.';
  if (name === 'style') return 'only colours, type, sizes and layout in the flow are kept.';
  return 'that attribute or value is not allowed here.';
}

/** A pasted snippet brings the library's own tag, which these pages have already. */
const isLibraryTag = (element: Element): boolean =>
  element.matches('script[src$="gl-scene.js"], script[src$="gl-scene.full.js"]');

/** Keeps our tags and safe HTML. `keepsTypos` also keeps misspelt ones, for the library to explain. */
export function sanitize(markup: string, keepsTypos = false): CleanMarkup {
  const purifier = createPurifier();
  const places = new Map<Node, number>();
  const remarks: Remark[] = [];
  const shaderTexts = new Map<Element, string>();
  const remark = (element: Element, message: string, attribute?: string): unknown =>
    remarks.push({ level: 'warning', message, place: places.get(element), attribute });

  purifier.addHook('beforeSanitizeElements', (node) => {
    if (!(node instanceof Element)) return;
    const place = node.getAttribute(PLACE_ATTRIBUTE);
    if (place) places.set(node, +place);
    node.removeAttribute(PLACE_ATTRIBUTE);
    if (node.localName !== 'script') return;
    // DOMPurify takes `i<n` for a tag, so the text steps aside meanwhile.
    shaderTexts.set(node, node.textContent);
    node.textContent = '';
  });

  purifier.addHook('uponSanitizeAttribute', (element, event) => {
    const { attrName: name } = event;
    const tag = element.localName;
    const value = element.getAttribute(name) ?? '';
    const kept = name === 'style' ? safeStyle(value) : value;
    const isAllowed = name === 'style' || allowsAttribute(tag, name, value, keepsTypos);
    if (!isAllowed || kept !== value) {
      const what = isAllowed ? `Part of ${name}` : name;
      if (allowsType(element))
        remark(element, `<${tag}>: ${what} is left out: ${whyNoAttribute(name)}`, name);
    }
    if (kept !== value) element.setAttribute(name, kept);
    // DOMPurify would take a label with a colon, or a model in a data: URL, for a dangerous address.
    event.forceKeepAttr = event.keepAttr = isAllowed;
  });

  const content =
    purifier.sanitize(markup, {
      ALLOWED_TAGS: [...tags.keys(), ...HTML_TAGS, ...MATH_TAGS, '#comment'],
      ALLOWED_ATTR: [],
      CUSTOM_ELEMENT_HANDLING: { tagNameCheck: keepsTypos ? /^gl-[a-z-]+$/ : null },
      FORCE_BODY: true,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();

  const dropped = purifier.removed.flatMap((entry) => ('element' in entry ? entry.element : []));
  for (const element of elementsIn(content)) {
    const name = element.localName;
    const isLostTypo = name.startsWith('gl-') && !tags.has(name) && !element.closest('gl-scene');
    if (allowsType(element) && !isLostTypo) {
      if (shaderTexts.has(element)) element.textContent = shaderTexts.get(element)!;
      continue;
    }
    element.replaceWith(...element.childNodes);
    dropped.push(element);
  }
  for (const element of dropped)
    if (element instanceof Element && places.has(element) && !isLibraryTag(element))
      remarks.push({
        level: 'warning',
        message: `<${element.localName}> is left out: ${whyNoElement(element)}`,
        place: places.get(element),
        code: meantBy(element) === '<gl-scene>' ? 'misspelt-scene' : undefined,
      });
  return { content, places, remarks };
}
