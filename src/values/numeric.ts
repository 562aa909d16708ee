import type { Fault } from '../problems/fault.js';
import { readTerms, type Place } from './expression.js';
import { TAU } from './functions.js';
import type { Kind } from './parse.js';
import { clean, copyNumbers, scanNumbers } from './plain.js';
import { compile, finite, sized, toNumeric, type Term } from './terms.js';
import type { Numeric } from './value.js';

/** A kind whose text is formulas. `check` checks their parts, and `scan` reads text that needs no parser. */
export const numeric = (
  place: Place,
  check: (terms: Term[]) => Term[],
  scan: (text: string) => Term[] | undefined = scanNumbers,
): Kind<Numeric> => ({
  quick(raw) {
    const numbers =
      typeof raw === 'string'
        ? scan(raw)
        : // More numbers than a matrix has are a list, which goes to the GPU in this form.
          raw instanceof Float32Array && raw.length > 16
          ? (raw.slice() as unknown as number[])
          : copyNumbers(raw);
    return numbers && (finite(check(numbers)) as number[]);
  },
  read(text, names) {
    text = clean(text);
    // A long list pasted from JSON or a word processor is plain too, once it is tidied.
    const plain = scan(text.replace(/^\[([^]*)]$/, '$1'));
    return compile(() => toNumeric(check(plain ?? readTerms(text, names, place))));
  },
});

const kinds: Record<string, Kind<Numeric>> = {};

const vectors =
  (turn: number) =>
  (...sizes: number[]) =>
    (kinds[`${turn} ${sizes}`] ??= numeric({ turn }, (terms) => sized(terms, sizes)));

/** As many numbers as one of `sizes`. Angles with a unit become radians. */
export const vector = vectors(TAU);
/** The same, where angles with a unit become degrees. */
export const angles = vectors(360);
export const number = vector(1);
/** A count, or one for each direction of a grid. */
export const grid = vector(1, 2, 3, 4);
export const numberList = vector();

/** A number that may end in `px` or `%`. */
export const length: Kind<Numeric> = {
  read: (text, names) => number.read(text.replace(/(px|%)\s*$/i, ''), names),
};

/** Numbers to show, which need not be defined. */
export const reading: Kind<Numeric> = {
  read(text, names) {
    try {
      return numberList.read(text, names);
    } catch (thrown) {
      if ((thrown as Fault).code === 'not-a-number') return [NaN];
      throw thrown;
    }
  },
};

/** A slider's step. As on a range input, `any` lets the thumb stop anywhere, and reads as NaN. */
export const stepSize: Kind<Numeric> = {
  read: (text, names) => (/^\s*any\s*$/i.test(text) ? [NaN] : number.read(text, names)),
};
