import type { Callee } from '../values/expression.js';
import { mathFunction } from '../values/functions.js';
import { MAX } from '../values/machine.js';
import { apply, clamp, isConstant, partwise, type Term } from '../values/terms.js';
import { USES_SURFACE, usesOf } from '../values/value.js';

const notNegative = (x: Term): Term => apply(MAX, x, 0);
const positive = (x: Term): Term => apply(MAX, x, Number.MIN_VALUE);
const withinOne = (x: Term): Term => clamp(x, -1, 1);

/** For each function with a bounded domain, what takes its first argument to the nearest point of that. */
const INTO_DOMAIN = new Map<string, (x: Term, exponent: Term) => Term>([
  ['sqrt', notNegative],
  ['pow', (x, exponent) => (isConstant(exponent) && exponent > 0 && exponent % 1 ? notNegative(x) : x)],
  ['ln', positive],
  ['log', positive],
  ['log10', positive],
  ['asin', withinOne],
  ['acos', withinOne],
]);

/** Roots, logarithms and the like that go on flat beyond their domains. `onUse` hears of each that may have to. */
export const continuedFunctions =
  (onUse: () => void) =>
  (name: string): Callee | undefined => {
    const intoDomain = INTO_DOMAIN.get(name);
    if (!intoDomain) return;
    const [place, call] = mathFunction(name === 'ln' ? 'log' : name)!;
    const moved = ([x, exponent]: Term[]): Term => {
      const inside = usesOf(x) & USES_SURFACE ? intoDomain(x, exponent) : x;
      if (inside !== x) onUse();
      return inside;
    };
    return [place, (args) => call(args.length ? [partwise(args, moved), ...args.slice(1)] : args)];
  };
