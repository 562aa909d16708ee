import type { Declaration } from '../elements/attribute.js';
import { POINTER_EVENT, type GlElement } from '../elements/element.js';
import { reportAll } from '../elements/problem-log.js';
import { suggest } from '../problems/catalog/suggest.js';
import { fault, type Fault } from '../problems/fault.js';
import { clean } from '../values/plain.js';
import { attributeMeanings, attributesOf, isForeign, TAGS } from './vocabulary.js';

const CURLY_QUOTE = /[‘-‟″′«»「」＂]/g;
/** What HTML makes of the later words of `position=1 2 3`. */
const LOOSE_WORD = /^[-+−.\d]|["'(),*%]/;
/** Values of `hidden` whose author means what HTML does. */
const HIDDEN_VALUES = /^(|hidden|until-found|true)$/i;

/** The attributes of each tag that were applied though their names have wide letters or odd spaces. */
const adopted = new WeakMap<GlElement, Set<Declaration>>();

function unknownAttribute(tag: string, name: string, value: string): Fault {
  const own = attributesOf(tag);
  if (/[＝=]/.test(name)) return fault('wide-equals', name);
  if (tag === 'gl-mesh' && /^(texture|map|pattern|image)$/.test(name))
    return fault('texture-attribute', name);
  // Numbers in `camera` are a place, and a single word is one of a model's cameras.
  const namesCamera = name === 'camera' && !/[\d.][\s,]+[-\d.]/.test(value);
  const meant = !namesCamera && attributeMeanings(name).find((each) => own.includes(each));
  if (meant) return fault('unknown-attribute', name, meant);
  const close = suggest(clean(name), own);
  const homes = TAGS.filter((other) => attributesOf(other).includes(name));
  if (close && !homes.length) return fault('unknown-attribute', name, close);
  // A `name` harms nothing, and people give one to anything.
  return homes.length && name !== 'name'
    ? fault('misplaced-attribute', name, homes, close)
    : fault('unused-attribute', name, own);
}

/** An input method leaves `ｃｏｌｏｒ`, or a wide space before `color`. Both can mean only one thing. */
function adopt(element: GlElement, values: Map<Declaration, string>): void {
  for (const declaration of adopted.get(element) ?? [])
    if (!values.has(declaration))
      element.markup.write(declaration, element.getAttribute(declaration.attribute));
  for (const [declaration, value] of values)
    if (element.markup.raw[declaration.name] !== value) element.markup.write(declaration, value);
  if (values.size || adopted.has(element)) adopted.set(element, new Set(values.keys()));
}

/** Reports the attributes that a tag does not have. */
export function checkAttributes(element: GlElement): void {
  const hidden = element.getAttribute('hidden') ?? '';
  element.report(
    'hidden',
    !HIDDEN_VALUES.test(hidden) && fault('hidden-value', hidden, !!element.markup.declarationOf('visible')),
  );
  // Any attribute of a shader may name a uniform.
  if (element.localName === 'gl-shader') return;
  const faults: Fault[] = [];
  const oddlyNamed = new Map<Declaration, string>();
  /** The attribute whose value the next ones may be pieces of. */
  let last: Attr | undefined;
  let inCurlyQuotes = false;
  for (const attribute of element.attributes) {
    const { name, value } = attribute;
    // A handler may be added in a way that the tag does not hear of.
    if (name.startsWith('on') && POINTER_EVENT.test(name)) element.need('picking', false);
    const tidy = clean(name).toLowerCase();
    const declaration = element.markup.declarationOf(tidy);
    const isOurs = !!declaration;
    if (isOurs || isForeign(tidy, value)) {
      if (isOurs && tidy !== name && !element.hasAttribute(tidy)) oddlyNamed.set(declaration, value);
      if (value) inCurlyQuotes = value.search(CURLY_QUOTE) === 0 && value.match(CURLY_QUOTE)!.length === 1;
      // One of ours names its curly quotes by itself.
      if (!isOurs && name === 'id' && value.search(CURLY_QUOTE) === 0) faults.push(fault('curly-id', value));
      last = attribute;
    } else if (inCurlyQuotes) inCurlyQuotes = name.search(CURLY_QUOTE) < 0;
    else if (!value && LOOSE_WORD.test(name) && !name.includes('＝')) {
      if (last) faults.push(fault('unquoted-value', last.name, last.value, name));
      last = undefined;
    } else if (tidy) faults.push(unknownAttribute(element.localName, name, value));
  }
  adopt(element, oddlyNamed);
  reportAll(element, 'lint attributes', faults);
}
