import type { Diagnostic } from '@codemirror/lint';
import type { SyntaxNode, Tree } from '@lezer/common';
import type { Remark } from '../shared/sanitize.js';
import { slipsIn, type Slip } from './slips.js';
import { attributeIn, parse, startTagAt, type Range } from './syntax.js';

/** What the library says of tags that a slip has put in the wrong place, or lost. */
const MISPLACED =
  /^(swallowed-tag|stranded-tag|\w+-outside-mesh|unclosed-scene|hidden-content|tag-as-text|no-scene)$/;

/** A slip inside a tag is always the last that is found. */
const followsFrom = ({ code = '', place = -1 }: Remark, slip: Slip): boolean =>
  MISPLACED.test(code) || place === slip.place;

/** The content of the element that holds a stage's text: one named by id, or a child script. */
function shaderText(tree: Tree, shader: SyntaxNode, stage: string, markup: string): Range | undefined {
  const valueOf = (tag: SyntaxNode, name: string): string => {
    const value = attributeIn(tag, name, markup)?.lastChild;
    return value ? markup.slice(value.from, value.to).replace(/["']/g, '') : '';
  };
  const named = valueOf(shader, stage);
  for (const cursor = named ? tree.cursor() : shader.cursor(); cursor.next();) {
    const { name, node } = cursor;
    if (name !== 'OpenTag') continue;
    if (named ? `#${valueOf(node, 'id')}` === named : valueOf(node, 'type').includes(stage.slice(0, 4)))
      return { from: node.to, to: node.parent!.to };
  }
}

/** A shader's line 1 is its first that is not blank. */
function shaderLine(tree: Tree, shader: SyntaxNode, message: string, markup: string): Range | undefined {
  const [, number, stage] = /Line (\d+) of the (vertex|fragment) shader/i.exec(message) ?? [];
  const text = stage && shaderText(tree, shader, stage, markup);
  if (!text) return;
  const code = markup.slice(text.from, text.to).trimStart();
  const lines = code.split('\n').slice(0, +number);
  const to = text.to - code.length + lines.join('\n').length;
  return { from: to - lines.at(-1)!.trimStart().length, to };
}

/** Puts each remark on the shader line, attribute or tag that it is about, and adds the text's own slips. */
export function marksFor(remarks: Remark[], markup: string): Diagnostic[] {
  const tree = parse(markup);
  const slips = slipsIn(markup);
  const own = slips.length ? remarks.filter((remark) => !followsFrom(remark, slips.at(-1)!)) : remarks;
  const marks = own.map(({ level, message, place, attribute = '' }): Diagnostic => {
    const tag = place === undefined ? null : startTagAt(tree, place);
    const range =
      tag &&
      (shaderLine(tree, tag, message, markup) ??
        attributeIn(tag, attribute, markup) ??
        tag.getChild('TagName'));
    return { from: range?.from ?? 0, to: range?.to ?? 0, severity: level, message };
  });
  for (const { from, to, message } of slips) marks.push({ from, to, severity: 'error', message });
  return marks.sort((a, b) => a.from - b.from);
}
