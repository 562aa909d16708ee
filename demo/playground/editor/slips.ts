// Slips in the text that the browser's parser passes over, so that the library never sees them.
import type { SyntaxNode, Tree } from '@lezer/common';
import { suggest } from '../../../src/problems/catalog/suggest.js';
import { HTML_TAGS } from '../shared/policy.js';
import { tags } from '../shared/tags.js';
import { hasSpareEndTag, isClosedValue, nameOf, START_TAG, type Range } from './syntax.js';

export interface Slip extends Range {
  message: string;
  /** The start of the tag that the browser misreads because of it. */
  place?: number;
}

const NAME = [...tags.keys(), ...HTML_TAGS].join('|');
const ATTRIBUTE = /\s+[\w-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?/.source;
/** What would be a tag with a `<` before it. */
const BARE_TAG = RegExp(`(^|[\\s>])(/?)(${NAME})((?:${ATTRIBUTE}){0,40})\\s*/?(?=>)`, 'gi');

const spaceBefore = (name: string): string => `Remove the space before ${name}: with it, this is no tag.`;

/** An end tag that HTML has no use for does no harm. */
const NEEDS_NO_END = /^(br|hr|img|input|p)$/;

function bareTags(text: SyntaxNode, markup: string): (Slip & { name: string })[] {
  // An escaped tag is meant as text.
  if (markup.endsWith('&lt;', text.from)) return [];
  return [...markup.slice(text.from, text.to).matchAll(BARE_TAG)].flatMap((match) => {
    const [, gap, slash, word, attributes] = match;
    const name = word.toLowerCase();
    // In prose, "a > b" is no link.
    if (!tags.has(name) && !slash && !attributes.includes('="') && !hasSpareEndTag(markup, name)) return [];
    const from = text.from + match.index + gap.length;
    const message =
      !match.index && markup[text.from - 1] === '<'
        ? spaceBefore(slash + name)
        : `A < is missing before ${slash}${name}, so this is text and no tag.`;
    return { from, to: from + slash.length + name.length, message, name: slash + name };
  });
}

function slipInTag(tag: SyntaxNode, markup: string): Slip | undefined {
  const word = tag.getChild('TagName');
  const name = nameOf(tag, markup);
  if (!word) return;
  const opening = markup.slice(tag.from, word.from);
  if (/\s/.test(opening))
    return tags.has(name) ? { from: tag.from, to: word.to, message: spaceBefore(name) } : undefined;
  for (const attribute of tag.getChildren('Attribute')) {
    const value = attribute.getChild('AttributeValue');
    const text = value ? markup.slice(value.from, value.to) : '';
    // A value that lacks its quote runs on to the one that opens the next value.
    const runsOn = /\s[\w-]+=["']$/.test(text) && !/[\s/>]/.test(markup[value!.to] ?? '');
    if (value && (runsOn || !isClosedValue(text))) {
      const message = `The value of ${nameOf(attribute, markup)} has no closing ${text[0]}, so it takes in what follows.`;
      return { from: attribute.from, to: value.from + 1, message, place: tag.from };
    }
  }
  if (!/EndTag$/.test(tag.lastChild!.name))
    return {
      from: word.from,
      to: word.to,
      message: `${opening}${name} has no > to end it.`,
      place: tag.from,
    };
}

function strayEndTag(tag: SyntaxNode, markup: string): Slip | undefined {
  const name = nameOf(tag, markup);
  const around = tag.parent!.getChild('OpenTag');
  const open = around ? nameOf(around, markup) : '';
  const isAlike = !!open && !!suggest(name, [open]);
  // Where the start tag is the misspelt one, it has a mark of its own.
  if (NEEDS_NO_END.test(name) || (open && !isKnown(open) && (isAlike || tags.has(name)))) return;
  const isMeant = open && !tag.parent!.getChild('CloseTag') && (isAlike || !isKnown(name) || tags.has(open));
  const advice = isMeant ? `Did you mean </${open}>?` : 'Remove it, or add its start tag.';
  return { from: tag.from, to: tag.to, message: `</${name}> closes nothing. ${advice}` };
}

const isKnown = (name: string): boolean => tags.has(name) || HTML_TAGS.includes(name);

/** The slips of some markup, without those that only follow from an earlier one. */
export function slipsIn(tree: Tree, markup: string): Slip[] {
  const slips: Slip[] = [];
  /** The start tags that were lost, whose end tags are not at fault. */
  const lost = new Set<string>();
  for (const cursor = tree.cursor(); cursor.next();) {
    const { name, node } = cursor;
    if (name === 'Text')
      for (const slip of bareTags(node, markup)) {
        slips.push(slip);
        lost.add(slip.name);
      }
    else if (name === 'MismatchedCloseTag') {
      const stray = !lost.has(nameOf(node, markup)) && strayEndTag(node, markup);
      if (stray) slips.push(stray);
    } else if (START_TAG.test(name) || name === 'CloseTag') {
      const slip = slipInTag(node, markup);
      if (slip) slips.push(slip);
      // The two parsers part ways here, so what this one finds later may be false.
      if (slip?.place !== undefined) break;
    }
  }
  return slips;
}
