import { fault } from '../problems/fault.js';
import { splitOutsideBrackets } from './brackets.js';
import { number } from './numeric.js';
import type { Kind, Names } from './parse.js';
import { clean } from './plain.js';
import type { Numeric } from './value.js';

/** Each effect, with the amount that it has unless one is given. */
const USUAL_AMOUNTS = { bloom: 1, blur: 2, edges: 1, grayscale: 1, vignette: 1 };

export type EffectName = keyof typeof USUAL_AMOUNTS;

const isEffect = (name: string): name is EffectName => Object.hasOwn(USUAL_AMOUNTS, name);

export interface EffectList {
  effects: { name: EffectName; amount: Numeric }[];
  /** What the amounts depend on, as in a formula. */
  uses: number;
}

const MAX_EFFECTS = 16;

const itemsOf = (text: string): string[] =>
  splitOutsideBrackets(clean(text).replace(/\s+/g, ' ').replaceAll(' (', '('), /[ ,;]/).filter(Boolean);

function readItem(item: string, names: Names, mayBeInput: boolean): EffectList['effects'] {
  const [, word = item, argument = ''] = /^([^()]+)\((.*)\)$/.exec(item) ?? [];
  const name = word.toLowerCase().replace('grey', 'gray');
  if (/^(none|off|0)$/.test(name)) return [];
  if (isEffect(name)) {
    // As in CSS filters.
    const formula = argument
      .trim()
      .replace(/(\d)px$/i, '$1')
      .replace(/(\d)%$/, '$1/100');
    return [{ name, amount: formula ? number.read(formula, names) : [USUAL_AMOUNTS[name]] }];
  }
  const input = mayBeInput && /^\$?[\p{L}\d_]+$/u.test(word) ? names.read(word) : undefined;
  if (input === undefined) throw fault('unknown-effect', word, Object.keys(USUAL_AMOUNTS));
  // `$bloom` is bloom while the checkbox of that name is on.
  return itemsOf(input === '1' ? item.replace('$', '') : input).flatMap((each) =>
    readItem(each, names, false),
  );
}

/** `bloom blur(2) edges`. An amount is a formula, and a word may be an input that names effects. */
export const effectList: Kind<EffectList> = {
  read(text, names) {
    const items = itemsOf(text);
    if (items.length > MAX_EFFECTS) throw fault('limit', MAX_EFFECTS, 'effects');
    const effects = items.flatMap((item) => readItem(item, names, true));
    return { effects, uses: effects.reduce((uses, { amount }) => uses | (amount.uses ?? 0), 0) };
  },
};
