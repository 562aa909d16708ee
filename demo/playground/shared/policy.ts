// What may stay in markup that a stranger wrote. Whatever is not listed goes.
import { attributeInfo } from './tags.js';

const words = (text: string): string[] => text.split(/\s+/);

export const HTML_TAGS = words(`a abbr article b blockquote br canvas caption code dd details div dl dt em
  fieldset figcaption figure h1 h2 h3 h4 h5 h6 hr i img input kbd label legend li mark ol optgroup option output p
  pre s script section select small span strong sub summary sup table tbody td template textarea tfoot th thead tr u ul var
  video`);

export const MATH_TAGS =
  words(`math mfrac mi mn mo mover mroot mrow msqrt msub msubsup msup mtable mtd mtext mtr
  munder munderover`);

const GLOBAL_ATTRIBUTE = /^(id|class|title|lang|dir|hidden|slot|role|aria-[a-z]+)$/;

const HTML_ATTRIBUTES = new Map(
  Object.entries({
    a: 'href',
    canvas: 'width height',
    details: 'open',
    img: 'src alt width height crossorigin',
    input: 'type name value min max step checked disabled',
    label: 'for',
    math: 'display',
    ol: 'start',
    optgroup: 'label',
    option: 'value selected disabled',
    output: 'name for',
    script: 'type src',
    select: 'name disabled',
    td: 'colspan rowspan',
    textarea: 'name rows cols spellcheck',
    th: 'colspan rowspan scope',
    video: 'src ar-src poster width height autoplay controls loop muted playsinline crossorigin',
  }).map(([tag, names]) => [tag, words(names)]),
);

/** Names that a browser acts on. Any other is only text on one of our tags. */
const ACTIVE_ATTRIBUTE =
  /^(on|(is|style|popover|autofocus|contenteditable|tabindex|accesskey|draggable|inert|nonce|anchor|href)$)/;

/** Colours, type and layout in the flow. Nothing that lifts an element over others or fetches a file. */
const STYLE_PROPERTY =
  /^((background|border|font|text|flex|grid|align|justify|margin|padding)(-[a-z-]+)?|((min|max)-)?(width|height)|color|opacity|display|gap|line-height|white-space|vertical-align|aspect-ratio)$/;
const STYLE_VALUE = /^[\w\s#%.,()+*/'"-]+$/;
const STYLE_FUNCTION =
  /^(|rgba?|hsla?|oklch|oklab|color|light-dark|calc|min|max|clamp|repeat|minmax|\w+-gradient)$/i;

function isSafeDeclaration(declaration: string): boolean {
  const [property, value = '', rest] = declaration.split(':');
  return (
    rest === undefined &&
    STYLE_PROPERTY.test(property.trim().toLowerCase()) &&
    STYLE_VALUE.test(value) &&
    value
      .split('(')
      .slice(0, -1)
      .every((before) => STYLE_FUNCTION.test(before.split(/[^\w-]/).at(-1)!))
  );
}

/** A style attribute less what is not allowed. It is the same text where all is. */
export const safeStyle = (style: string): string =>
  style
    .split(';')
    .filter((declaration) => !declaration.trim() || isSafeDeclaration(declaration))
    .join(';');

export const ADDRESS_ATTRIBUTES = words('src poster environment skybox vertex fragment data');

function isSafeAddress(name: string, value: string): boolean {
  let protocol;
  try {
    ({ protocol } = new URL(value, 'https://base.invalid/'));
  } catch {
    // What is no URL is fetched by nobody, and our tags say what is wrong with it.
    return name !== 'href';
  }
  return name === 'href' ? /^(https?|mailto):/.test(protocol) : !/script:/.test(protocol);
}

/** `keepsTypos` leaves unknown attributes on our tags, so that the library can say what was meant. */
export function allowsAttribute(tag: string, name: string, value: string, keepsTypos: boolean): boolean {
  if ((name === 'href' || ADDRESS_ATTRIBUTES.includes(name)) && !isSafeAddress(name, value)) return false;
  if (GLOBAL_ATTRIBUTE.test(name) || HTML_ATTRIBUTES.get(tag)?.includes(name) || attributeInfo(tag, name))
    return true;
  if (!tag.startsWith('gl-') || ACTIVE_ATTRIBUTE.test(name)) return false;
  return keepsTypos || (tag === 'gl-shader' && /^(uniform-)?[a-z_]\w*$/.test(name));
}

/** Whether a <script> or an <input> is of a harmless type. Other elements pass. */
export function allowsType(element: Element): boolean {
  const type = element.getAttribute('type') ?? '';
  if (element.localName === 'input') return /^(range|number|color|checkbox|radio|text|hidden|)$/i.test(type);
  if (element.localName !== 'script') return true;
  // Inside MathML a script's text may be read as tags.
  return /^(x-shader\/[\w-]+|text\/(plain|glsl)|glsl|notjs)$/i.test(type) && !element.closest('math');
}
