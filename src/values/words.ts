import { fault } from '../problems/fault.js';
import { angles, number } from './numeric.js';
import type { Kind, Names } from './parse.js';
import { clean, isName } from './plain.js';
import type { Numeric } from './value.js';

const normal = (word: string) =>
  clean(word)
    .toLowerCase()
    .replace(/^gl[._]/, '')
    .replace(/_/g, '-')
    .replace(/^(clamp)-to-edge$|^(mirror)ed-repeat$/, '$1$2');

/** Whether a word says on or off, if it says either. */
const switchState = (word: string) =>
  /^(true|on|yes|)$/.test(word) ||
  (/^(false|off|no)$/.test(word) ? false : isNaN(+word) ? undefined : !!+word);

/** What tells a formula from a misspelt word. */
const OPERATOR = /[<>=(*/+^%]| - |\b(not|and|or)\b/;

/** What `meaning` makes of a word, or else of the text of the input that it names. A switch takes a formula too. */
function resolve<T>(
  word: string,
  names: Names,
  words: string[],
  meaning: (word: string) => T | undefined,
  ofInput = meaning,
): T {
  word = clean(word);
  let value = meaning(normal(word));
  if (value !== undefined) return (names.builtIns.push(word), value);
  let input = names.read(word);
  const isSwitch = meaning('1') !== undefined;
  if (
    isSwitch &&
    (input === undefined ? OPERATOR.test(word) : names.headOf(word) && meaning(normal(input)) === undefined)
  )
    input = names.algebra?.truthOf(word, names);
  if (input === undefined) throw fault('unknown-keyword', word, words);
  value = ofInput(normal(input));
  if (value === undefined) throw fault('bad-input', word, input, words);
  return value;
}

export const toggle: Kind<boolean> = {
  read: (text, names) =>
    resolve(text, names, ['on', 'off'], switchState, (input) => switchState(input) ?? true),
};

/** A switch that may differ with the time and the copy. It is on where its number is not 0. */
export const condition: Kind<Numeric> = {
  read(text, names) {
    const word = clean(text);
    const input = OPERATOR.test(word) || names.copyNames?.includes(word) ? undefined : word;
    const state = switchState(normal(word)) ?? (input && switchState(normal(names.read(input) ?? word)));
    return typeof state === 'boolean' ? [+state] : number.read(text, names);
  },
};

/** In degrees a second. */
export const USUAL_TURN_RATE = 20;

/** Degrees a second, or a switch for the usual rate. */
export const turnRate: Kind<Numeric> = {
  read(text, names) {
    const state = /\d/.test(text) ? undefined : switchState(normal(text));
    return state === undefined ? angles(1).read(text, names) : [+state * USUAL_TURN_RATE];
  },
};

/** The words of a list that spaces divide. */
type WordOf<List extends string> = List extends `${infer First} ${infer Rest}` ? First | WordOf<Rest> : List;

/** One word of a list. With `on` it is also a switch, between that word and the list's first. */
export function keyword<List extends string>(list: List, on?: NoInfer<WordOf<List>>): Kind<WordOf<List>> {
  const words = list.split(' ') as WordOf<List>[];
  const meaning = (word: string) => {
    if ((words as string[]).includes(word)) return word as WordOf<List>;
    const state = switchState(word);
    if (on && state !== undefined) return state ? on : words[0];
  };
  return { read: (text, names) => resolve(text, names, words, meaning) };
}

const split = (text: string) => clean(text).match(/[^\s,]+/g) ?? [];

/**
 * Up to `max` words of a list. `$word` is that word while the input of its name is on.
 * With `usual` it is also a switch, for those words or none.
 */
export function keywords<List extends string>(
  list: List,
  max = Infinity,
  usual?: NoInfer<WordOf<List>>[],
): Kind<WordOf<List>[]> {
  const words = list.split(' ');
  const meaning = (text: string) => {
    const found = split(text).map(normal);
    if (found.every((word) => words.includes(word))) return found as WordOf<List>[];
  };
  return {
    quick: (raw) => (raw === '' || raw === true ? usual : usual && raw === false ? [] : undefined),
    read(text, names) {
      const found = split(text).flatMap((word) =>
        resolve(word, names, words, meaning, (input) => {
          const state = switchState(input);
          return (
            meaning(input) ?? (state ? meaning(word.replace('$', '')) : state === false ? [] : undefined)
          );
        }),
      );
      if (found.length > max) throw fault('too-many-keywords', found.length, max);
      return found;
    },
  };
}

/** Names for formulas, which differ from each other and from those that have a meaning in every copy. */
export const indexNames: Kind<string[] | undefined> = {
  read(text) {
    const names: string[] = split(text);
    const wrong = names.find(
      (name, k) => names.indexOf(name) < k || !isName(name) || /^([tuvπ]|pi|tau|and|or|not)$/.test(name),
    );
    if (wrong) throw fault('index-name', wrong);
    return names.length ? names : undefined;
  },
};

/** An address, or a script's own rows. */
export const tableSource: Kind<string | object> = {
  quick: (raw) => (typeof raw === 'object' && !(raw instanceof URL) ? raw! : undefined),
  read: (raw, names) => text.read(raw, names),
};

/** Lines to show as they are, or `$name` for those of an input. */
export const lettering: Kind<string> = {
  read(raw, names) {
    const word = raw.trim();
    const typed = word[0] === '$' && isName(word.slice(1)) ? names.read(word) : undefined;
    return (typed ?? word).trim().replace(/[^\S\n]*\n[^\S\n]*/g, '\n');
  },
};

export const text: Kind<string> = {
  read(raw) {
    if (/^\s*[‘-„]/.test(raw)) throw fault('curly-quotes');
    return raw.trim();
  },
};

/** A name that only a file can confirm, with the text of the input that it may name instead. */
export interface Choice {
  text: string;
  input?: string;
}

export const choice: Kind<Choice> = {
  read(raw, names) {
    const name = text.read(raw, names);
    return { text: name, input: name ? names.read(name) : undefined };
  },
};
