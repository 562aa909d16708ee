import { fault } from '../problems/fault.js';
import type { Reader } from '../values/expression.js';
import { ABS, COMPARE } from '../values/machine.js';
import type { Names } from '../values/parse.js';
import { number } from '../values/numeric.js';
import { add, apply, partwise, select, subtract, type Term } from '../values/terms.js';

const RELATION = /[<>=!]=|[<>≤≥≠]/y;

/** Whether each holds where its left side is less, equal and greater. */
const OUTCOMES: Record<string, number[]> = {
  '<': [1, 0, 0],
  '<=': [1, 1, 0],
  '≤': [1, 1, 0],
  '>': [0, 0, 1],
  '>=': [0, 1, 1],
  '≥': [0, 1, 1],
  '==': [0, 1, 0],
  '!=': [1, 0, 1],
  '≠': [1, 0, 1],
};

const WORDS = {
  or: /or(?![\w\xc0-\uffff])/y,
  and: /and(?![\w\xc0-\uffff])/y,
  not: /not(?![\w\xc0-\uffff])/y,
};

export const sign = (x: Term): Term => apply(COMPARE, x, 0);

const truth = (x: Term): Term => apply(ABS, sign(x));

/** The option that is not taken may be undefined, as in `if(x > 0, log(x), 0)`. */
export const choose = (condition: Term, whenTrue: Term, otherwise: Term): Term =>
  select(truth(condition), [otherwise, whenTrue]);

/** One of three terms, as `a` is less than, equal to or greater than `b`. */
export const byOrder = (a: Term, b: Term, options: Term[]): Term =>
  select(add(apply(COMPARE, a, b), 1), options);

const both = (left: Term[], right: Term[]) => partwise([left, right], ([a, b]) => choose(a, truth(b), 0));
const either = (left: Term[], right: Term[]) => partwise([left, right], ([a, b]) => choose(a, 1, truth(b)));

/** An input of that name keeps its meaning. */
function takeWord(reader: Reader, word: keyof typeof WORDS): boolean {
  return (
    reader.rest().startsWith(word) && reader.names.read(word) === undefined && !!reader.take(WORDS[word])
  );
}

/** As in a book, `0 < x < 1` says two things. */
function comparison(reader: Reader): Term[] {
  let left = reader.sum();
  let result: Term[] | undefined;
  for (let relation; (relation = reader.take(RELATION));) {
    const outcomes = OUTCOMES[relation];
    const right = reader.sum();
    const holds = partwise([left, right], ([a, b]) => byOrder(a, b, outcomes));
    result = result ? both(result, holds) : holds;
    left = right;
  }
  return result ?? left;
}

function negation(reader: Reader): Term[] {
  let count = 0;
  while (takeWord(reader, 'not')) count++;
  const value = comparison(reader);
  return count ? partwise([value], ([x]) => (count % 2 ? subtract(1, truth(x)) : truth(x))) : value;
}

function conjunction(reader: Reader): Term[] {
  let left = negation(reader);
  while (takeWord(reader, 'and')) left = both(left, negation(reader));
  return left;
}

export function condition(reader: Reader): Term[] {
  let left = conjunction(reader);
  while (takeWord(reader, 'or')) left = either(left, conjunction(reader));
  return left;
}

export function truthOf(text: string, names: Names): string {
  const value = number.read(text, names);
  if (value.uses !== undefined) throw fault('varying-switch');
  return value[0] ? '1' : '0';
}
