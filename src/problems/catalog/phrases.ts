import { suggest } from './suggest.js';

// The turns of phrase that messages share.

export const shorten = (text: string, most = 40): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;

export const quote = (text: string): string => `"${shorten(text)}"`;

/** `a, b or c`. */
export const either = (items: unknown[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} or ${items.at(-1)}` : items.join('');

/** `a, b and c`. */
export const allOf = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** `1,000,000`. */
export const figure = (count: number): string => count.toLocaleString('en');

/** `1 name`, or `2 names`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A file at the start of a sentence. */
export const fileAt = (url: string): string => (url.startsWith('data:') ? 'The data: URL' : url);

/** A sentence with a space before it, or nothing if no candidate is near. `prefix` goes before the candidate. */
export function didYouMean(word: string, candidates: string[], prefix = ''): string {
  const meant = suggest(word, candidates);
  return meant ? ` Did you mean "${prefix}${meant}"?` : '';
}
