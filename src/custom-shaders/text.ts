import { clean } from '../values/plain.js';

const ENTITIES = new Map([
  ['lt', '<'],
  ['gt', '>'],
  ['amp', '&'],
  ['quot', '"'],
  ['nbsp', ' '],
]);

function decodeEntity(whole: string, name: string): string {
  const code = Number(name.replace('#', '0'));
  return code < 0x10000 ? String.fromCharCode(code) : (ENTITIES.get(name) ?? whole);
}

/**
 * Undoes what editors and publishing tools do to code. Inside a `<script>` the browser decodes no entity and
 * reads no tag, and its own decoders are closed to pages that require Trusted Types.
 */
export const tidyGlsl = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/&(?:amp;)*(#x[\da-f]+|#\d+|[a-z]+);/gi, decodeEntity)
    .replace(/(?:<br ?\/?>|<\/p>)\n?|<p(?: \w+="[^"]*")*>/gi, '\n')
    .replace(/<!\[CDATA\[|]]>/g, '')
    .replace(/[^\0-~]/g, (character) =>
      /[−–×÷！-～\s\u200b]/.test(character) ? clean(character) || ' ' : character,
    );

function textIn(node: Node): string {
  if (node instanceof Text) return node.data;
  const inner = [...node.childNodes].map(textIn).join('');
  const broken = /^(BR|P|DIV)$/.test(node.nodeName) && !node.nextSibling?.nodeValue?.startsWith('\n');
  return broken ? `${inner}\n` : inner;
}

/** The code in a `<script>`, `<textarea>` or any other element. Its first line that is not blank is line 1. */
export const codeIn = (element: Element): string =>
  tidyGlsl(element instanceof HTMLTextAreaElement ? element.value : textIn(element)).replace(/^\s*\n/, '');
