import { algebra } from './algebra.js';
import type { Entry } from './entry.js';
import { equations } from './equations.js';
import {
  nameHint,
  noInput,
  slipOfThePen,
  unknownFunction,
  unknownName,
  wrongCount,
  type Dialect,
} from './name-hints.js';
import { allOf, didYouMean, either, figure, quote, shorten } from './phrases.js';
import { CURLY_QUOTES, evidentMistake, syntaxMistake } from './value-hints.js';

/** A fault in the text of an input. */
export interface Cause {
  code: string;
  details: unknown[];
}

export const WRONG_SIZE =
  'This gives too many or too few numbers for the figure. A space or a comma starts a new number: multiply with *, and write decimals with a point.';

export const NO_VALUE =
  'This has no value. Look for a division by zero, or the root or logarithm of a negative number.';

/** What is wrong inside the text of an input, which `head` declares if it is a definition. */
export function explainCause({ code, details }: Cause, head = ''): string {
  const parameters = /\((.+)\)/.exec(head)?.[1].match(/[^\s,]+/g);
  if (!parameters || !/^unknown-(name|function)$/.test(code))
    return (
      ({ ...values, ...algebra, ...equations } as Record<string, Entry>)[code]?.explain(
        ...(details as never[]),
      ) ?? ''
    );
  const [text, name, , inputs = []] = details as [string, string, Dialect, string[]?];
  const names = [...parameters, ...inputs];
  if (code === 'unknown-function') return evidentMistake(text) ?? unknownFunction(name, undefined, names);
  const otherCase = parameters.find((each) => each.toLowerCase() === name.toLowerCase());
  return (
    evidentMistake(text) ??
    slipOfThePen(text, name, [...names, 't']) ??
    `${quote(name)} has no value here.${otherCase ? ` Did you mean "${otherCase}"?` : nameHint(name, [...names, 'pi'])} Write the formula in ${allOf(parameters.map((name) => shorten(name)))}.`
  );
}

export const values = {
  syntax: {
    level: 'error',
    summary: 'A number or formula cannot be read.',
    explain: (text: string, at: number) => evidentMistake(text) ?? syntaxMistake(text, at),
  },
  'decimal-comma': {
    level: 'error',
    summary: 'A comma could be a decimal point or a gap between numbers.',
    explain(text: string) {
      const [pair, whole, part] = /(\d{1,20}),(\d{1,20})/.exec(text)!;
      return `"${pair}" could be one number or two. For one write ${whole}.${part}, or ${whole}${part} if the comma marks thousands; for two, put a space after the comma.`;
    },
  },
  'unknown-name': {
    level: 'error',
    summary: 'A name in a formula is not built in, not a colour and not an input.',
    explain: (text: string, name: string, dialect: Dialect, inputs: string[] = []) =>
      evidentMistake(text) ?? unknownName(text, name, dialect, inputs),
  },
  'unknown-function': {
    level: 'error',
    summary: 'A function, transform or CSS colour function is not known.',
    explain: (text: string, name: string, dialect: Dialect, inputs: string[] = []) =>
      evidentMistake(text) ?? unknownFunction(name, dialect, inputs),
  },
  'unknown-in-equation': {
    level: 'error',
    summary: 'A name or function in `equation`, `where` or `cut` is not known.',
    explain: (cause: Cause): string => explainCause(cause, '(x, y, z)'),
  },
  'unknown-keyword': {
    level: 'error',
    summary: 'A word is not one that the attribute takes, and not an input.',
    explain(word: string, words: string[], inputs: string[] = []) {
      if (!word) return `The value is empty. Use ${either(words)}.`;
      if (word[0] === '$') return noInput(word, inputs);
      const spellings = words.join() === 'on,off' ? [...words, 'true', 'false', 'yes', 'no'] : words;
      return (
        evidentMistake(word) ??
        `${quote(word)} is not known here.${didYouMean(word.replace(/^gl[._]/i, ''), [...spellings, ...inputs])} Use ${either([...words, 'the name of an input'])}.`
      );
    },
  },
  'bad-input': {
    level: 'error',
    summary: 'An input holds something that the attribute cannot use.',
    explain(name: string, value: string, words: string[], cause?: Cause, head?: string): string {
      if (cause)
        return `The input ${quote(name.replace(/^\$/, ''))} holds ${quote(value)}. ${explainCause(cause, head)}`;
      const state = value.trim() ? `holds ${quote(value)}, which cannot be used here` : 'is empty';
      const wanted = words.length
        ? either(words)
        : 'what you would write in the attribute, such as 0.5, with a point for decimals';
      return `The input ${quote(name.replace(/^\$/, ''))} ${state}.${didYouMean(value, words)} Its value must be ${wanted}.`;
    },
  },
  'wrong-count': {
    level: 'error',
    summary: 'A value or a function has too few or too many numbers.',
    explain: wrongCount,
  },
  'too-many-keywords': {
    level: 'error',
    summary: 'An attribute has more words than it takes.',
    explain: (found: number, max: number) =>
      `Expected at most ${max} ${max > 1 ? 'words' : 'word'}, but found ${found}. Remove what is extra.`,
  },
  'mixed-sizes': {
    level: 'error',
    summary: 'A formula combines lists of different lengths.',
    explain(length: number, longest: number) {
      if (!length)
        return 'A sign or function has no number to work on. Fill the empty brackets; between transforms, put only a space.';
      if (longest > 16)
        return `A formula works on lists of at most 16 numbers, but this has ${longest}. Write it for each number.`;
      return `A list of ${length} numbers cannot be combined with one of ${longest}. Make them equally long. "1 -2" is two numbers where "1 - 2" is one.`;
    },
  },
  'not-a-number': {
    level: 'error',
    summary: 'A value is NaN, infinite or too large.',
    explain: (value: string) =>
      value === 'NaN'
        ? 'The value is not a number (NaN). Look for 0/0, the root or logarithm of a negative number, a rotation about the axis 0 0 0, or a slip in the script that set it.'
        : `The value comes to ${value}, but numbers must lie within ±3.4e38. Look for a division by zero, or use a smaller number.`,
  },
  'color-range': {
    level: 'error',
    summary: 'The numbers of a colour are not from 0 to 1.',
    explain: (channels: number[]) =>
      channels.length === 4 && channels.slice(0, 3).every((channel) => channel <= 1)
        ? `Alpha runs from 0 to 1, but this is ${channels[3]}. Write 0.5 or 50% for half.`
        : `The numbers of a colour run from 0 to 1. For 0 to 255, write rgb(${channels.length > 2 ? channels.slice(0, 3).join(' ') : '255 128 0'}).`,
  },
  'curly-quotes': {
    level: 'error',
    summary: 'A value is in curly quotes.',
    explain: () => CURLY_QUOTES,
  },
  'too-many-brackets': {
    level: 'error',
    summary: 'Brackets, or names that use names, are nested too deeply.',
    explain: (limit: number) =>
      `Brackets and names are nested more than ${limit} deep, which is the limit. Simplify the formula.`,
  },
  'formula-too-long': {
    level: 'error',
    summary: 'A formula has too many steps that differ from copy to copy.',
    explain: (limit: number) =>
      `The value has more than ${figure(limit)} steps that use i, u, v, random or pick, which is the limit. Shorten it, or work the numbers out in a script.`,
  },
} satisfies Record<string, Entry>;
