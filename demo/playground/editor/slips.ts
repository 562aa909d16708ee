// Slips in the text that the browser passes over, so that the library never sees them. The editor's own parser
// guesses its way out of such places, so tags are read here as the browser reads them.
import { once } from '../../../src/formats/shared/once.js';
import { suggest } from '../../../src/problems/catalog/suggest.js';
import { HTML_TAGS } from '../shared/policy.js';
import { tags } from '../shared/tags.js';
import { spareEndTags, type Range } from './syntax.js';

export interface Slip extends Range {
  message: string;
  /** The start of the tag that the browser misreads because of it. */
  place?: number;
}

const KNOWN = [...tags.keys(), ...HTML_TAGS];
/** Browsers nest no deeper either. */
const MAX_DEPTH = 512;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** HTML opens these by itself, or takes their end tag alone. */
const NEEDS_NO_START = /^(p|html|head|body|tbody)$/;

/** A comment, an element that holds only text, a tag, or text. */
const PIECE =
  /<!--[^]*?(?:-->|$)|<(script|style|textarea|title)[\s>][^]*?(?:<\/\1\s*>|$)|<(\/?)([a-z][^\s/<>]*)((?:[^=>]+|=\s*"[^"]*"|=\s*'[^']*'|=)*)(>?)|(<?[^<]+)/gi;
const QUOTED_VALUE = /([^\s="']{1,40})\s*=\s*(["'])([^]*?)(\2|$)/g;

const ATTRIBUTE = /\s+[\w-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?/.source;
/** What would be a tag with a `<` right before it. */
const BARE_TAG = RegExp(`(^<\\s+|^|[\\s>])(/?)(${KNOWN.join('|')})((?:${ATTRIBUTE}){0,40})\\s*/?(?=>)`, 'gi');

class SlipFinder {
  readonly slips: Slip[] = [];
  /** The names of the open elements. They count lost tags too, so that one slip gets one mark. */
  private readonly open: string[] = [];
  private readonly spareEndTags = once((name: string) => spareEndTags(this.markup, name));

  constructor(private readonly markup: string) {
    for (const piece of markup.matchAll(PIECE)) {
      if (this.open.length > MAX_DEPTH) break;
      const [whole, , slash, word, rest, end, text] = piece;
      if (text) this.readText(text, piece.index);
      if (!word) continue;
      const name = word.toLowerCase();
      const slip = slipInTag(slash + name, rest, !!end, piece.index);
      if (slip) {
        this.slips.push(slip);
        // What follows is no longer read as it was meant.
        break;
      }
      const wrong = this.readTag(name, !!slash);
      if (wrong) this.slips.push({ from: piece.index, to: piece.index + whole.length, message: wrong });
    }
  }

  private readText(text: string, start: number): void {
    for (const match of text.matchAll(BARE_TAG)) {
      const [, gap, slash, word, attributes] = match;
      const name = word.toLowerCase();
      // In prose, "a > b" is no link.
      if (!tags.has(name) && !slash && !attributes.includes('="') && this.spareEndTags(name) <= 0) continue;
      const from = start + match.index + gap.length;
      const message = gap.startsWith('<')
        ? `Remove the space before ${slash}${name}: with it, this is text and no tag.`
        : `A < is missing before ${slash}${name}, so this is text and no tag.`;
      this.slips.push({ from, to: from + slash.length + name.length, message });
      this.readTag(name, !!slash);
    }
  }

  /** Gives what is wrong with an end tag. */
  private readTag(name: string, isEnd: boolean): string | undefined {
    const { open } = this;
    if (VOID.test(name)) return;
    if (!isEnd) return void open.push(name);
    const depth = open.lastIndexOf(name);
    if (depth >= 0) return void open.splice(depth);
    if (NEEDS_NO_START.test(name)) return;
    const inner = open.at(-1) ?? '';
    const isMisspelt = !KNOWN.includes(name);
    // Where the start tag is the misspelt one, it has a mark of its own.
    if (inner && !KNOWN.includes(inner) && KNOWN.includes(name)) return void open.pop();
    const isMeant =
      KNOWN.includes(inner) && ((isMisspelt && suggest(name, [inner])) || this.spareEndTags(inner) < 0);
    if (isMeant) open.pop();
    return `</${name}> closes nothing. ${isMeant ? `Did you mean </${inner}>?` : 'Remove it, or add its start tag.'}`;
  }
}

/** `name` has an end tag's slash, and `rest` is all between it and the `>`. */
function slipInTag(name: string, rest: string, hasEnd: boolean, place: number): Slip | undefined {
  const nameEnd = place + 1 + name.length;
  for (const match of rest.matchAll(QUOTED_VALUE)) {
    const [whole, attribute, quote, value, closing] = match;
    // A value that lacks its quote runs on to the one that opens the next value.
    const runsOn = /\s[\w-]+=$/.test(value) && /\S/.test(rest[match.index + whole.length] ?? '');
    if (closing && !runsOn) continue;
    const from = nameEnd + match.index;
    const message = `The value of ${attribute} has no closing ${quote}, so it takes in what follows.`;
    return { from, to: from + attribute.length, message, place };
  }
  if (!hasEnd || /<\/?[a-z]/i.test(rest.replace(QUOTED_VALUE, '')))
    return { from: place + 1, to: nameEnd, message: `<${name} has no > to end it.`, place };
}

export const slipsIn = (markup: string): Slip[] => new SlipFinder(markup).slips;
