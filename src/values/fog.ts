import { fault, isFault } from '../problems/fault.js';
import { marksOutsideBrackets } from './brackets.js';
import { color } from './color.js';
import { evaluate } from './evaluate.js';
import { numberList } from './numeric.js';
import type { Kind, Names } from './parse.js';
import { clean } from './plain.js';
import type { Numeric } from './value.js';

/** The colour ends at one of the first so many gaps outside brackets. */
const MAX_GAPS = 32;

/** Each way to cut a text in two at a gap outside brackets. */
const cuts = (text: string): string[][] =>
  [...marksOutsideBrackets(text, /[\s,]+/)]
    .slice(0, MAX_GAPS)
    .map(({ 0: gap, index }) => [text.slice(0, index), text.slice(index + gap.length)]);

function join(tint: Numeric, range: Numeric): Numeric {
  const uses = (tint.uses ?? 0) | (range.uses ?? 0);
  if (!uses) return [tint, range].flatMap((value) => Array.from(value as ArrayLike<number>));
  return {
    length: 6,
    uses,
    run(scope, out) {
      evaluate(tint, scope, out);
      evaluate(range, scope, out.subarray(4));
      return 0;
    },
  };
}

/** A colour may be several numbers or formulas itself, so the cut is the one that leaves a colour and two numbers. */
function readFog(text: string, names: Names): Numeric | undefined {
  if (/^(none|off|false|no)$/i.test(text)) return;
  let cause;
  for (const [head, tail] of cuts(text))
    try {
      const tint = color.read(head, names);
      const range = numberList.read(tail, names);
      if (range.length === 2) return join(tint, range);
    } catch (thrown) {
      if (!isFault(thrown) || thrown.code !== 'wrong-count') cause ??= thrown;
    }
  throw cause ?? fault('bad-fog');
}

/** r g b a, start and end. */
export const fog: Kind<Numeric | undefined> = { read: (text, names) => readFog(clean(text), names) };
