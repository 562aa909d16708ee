// What the manifest says of a tag or an attribute, shown on hover and beside a completion.
import { syntaxTree } from '@codemirror/language';
import { hoverTooltip } from '@codemirror/view';
import { make } from '../shared/dom.js';
import { attributeInfo, tags, type AttributeInfo, type TagInfo } from '../shared/tags.js';
import { nameOf, startTagOf } from './syntax.js';

const prose = (text: string): HTMLElement =>
  make('p', {}, ...text.split('`').map((part, k) => (k % 2 ? make('code', {}, part) : part)));

export function helpFor(subject: TagInfo | AttributeInfo): HTMLElement {
  const { values, default: initial } = subject as AttributeInfo;
  const lines = [
    subject.description,
    values && `Values: ${values.map((value) => `\`${value}\``).join(', ')}`,
    initial && `Default: \`${initial}\``,
  ];
  return make('div', { className: 'help' }, ...lines.flatMap((line) => (line ? prose(line) : [])));
}

export const hoverHelp = hoverTooltip(({ state }, pos, side) => {
  const node = syntaxTree(state).resolveInner(pos, side);
  const markup = state.doc.toString();
  const name = markup.slice(node.from, node.to).toLowerCase();
  const tag = startTagOf(node);
  const subject =
    node.name === 'TagName'
      ? tags.get(name)
      : tag && node.name === 'AttributeName' && attributeInfo(nameOf(tag, markup), name);
  return subject ? { pos: node.from, end: node.to, create: () => ({ dom: helpFor(subject) }) } : null;
});
