import { htmlLanguage } from '@codemirror/lang-html';
import type { SyntaxNode, Tree } from '@lezer/common';
import { PLACE_ATTRIBUTE } from '../shared/sanitize.js';

export const START_TAG = /^(OpenTag|SelfClosingTag)$/;

export interface Range {
  from: number;
  to: number;
}

/** Whether the text of a value ends with the quote that it starts with. */
export const isClosedValue = (text: string): boolean => /^(["']).*\1$/s.test(text);

/** How many more end tags than start tags an element has. */
export function spareEndTags(markup: string, name: string): number {
  const count = (start: string): number => markup.split(RegExp(`${start}${name}(?=[\\s/><])`, 'i')).length;
  return count('</') - count('<');
}

export const parse = (markup: string): Tree => htmlLanguage.parser.parse(markup);

/** The start tag that a node is part of. */
export function startTagOf(node: SyntaxNode | null): SyntaxNode | null {
  while (node && node.name !== 'Element' && !START_TAG.test(node.name)) node = node.parent;
  return node?.name === 'Element' ? null : node;
}

/** The start tag at a place that `withPlaces` wrote. */
export const startTagAt = (tree: Tree, place: number): SyntaxNode | null =>
  startTagOf(tree.resolveInner(place, 1));

/** The name of a tag or an attribute, as the browser reads it. */
export function nameOf(node: SyntaxNode, markup: string): string {
  const name = node.getChild('TagName') ?? node.getChild('AttributeName');
  return name ? markup.slice(name.from, name.to).toLowerCase() : '';
}

export const attributeIn = (tag: SyntaxNode, name: string, markup: string): SyntaxNode | undefined =>
  tag.getChildren('Attribute').find((attribute) => nameOf(attribute, markup) === name);

/** Writes each start tag's place into it, so that an element can be traced back to its line. */
export function withPlaces(markup: string): string {
  let marked = '';
  let copied = 0;
  parse(markup).iterate({
    enter({ name, from, to, node }) {
      const tag = node.parent!;
      // To the browser, `a < b` and a name that runs on into other marks are not what they are to this parser.
      if (name !== 'TagName' || !START_TAG.test(tag.name) || from > tag.from + 1) return;
      if (!/[a-z]/i.test(markup[from]) || !/[\t\n />]/.test(markup[to])) return;
      marked += `${markup.slice(copied, to)} ${PLACE_ATTRIBUTE}="${tag.from}"`;
      copied = to;
    },
  });
  return marked + markup.slice(copied);
}
