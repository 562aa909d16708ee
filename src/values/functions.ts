import { fault } from '../problems/fault.js';
import type { Callee, Place } from './expression.js';
import { FUNCTIONS, MAX, MIN, POW, SIN, TAN, U, V } from './machine.js';
import {
  apply,
  chance,
  clamp,
  copyValue,
  emit,
  mix,
  multiply,
  partwise,
  select,
  sized,
  type Term,
} from './terms.js';
import { USES_INSTANCE, USES_SURFACE, USES_TIME } from './value.js';

export const TAU = 2 * Math.PI;

export function builtIn(name: string): Term | undefined {
  if (name === 't') return { address: 0, uses: USES_TIME };
  if (name === 'n') return { address: 1, uses: USES_INSTANCE };
  if (name === 'i') return copyValue(name);
  if (name === 'u') return emit(U, USES_SURFACE);
  if (name === 'v') return emit(V, USES_SURFACE);
  if (name === 'pi' || name === 'π') return Math.PI;
  if (name === 'tau') return TAU;
  if (name === 'e') return Math.E;
}

/** Makes functions of a name that work part by part. Without `sizes` one takes two or more arguments. */
export const partwiseCallee =
  (name: string) =>
  (sizes: number[], make: (parts: Term[]) => Term, place: Partial<Place> = {}): Callee => [
    place,
    (args) => {
      if (!sizes.length && args.length < 2) throw fault('wrong-count', args.length, sizes, name);
      // random() is random(1).
      return partwise(sized(args, sizes, name).length ? args : [[1]], make);
    },
  ];

/** The function that every formula knows by this name. `draw` gives a random number. */
export function mathFunction(name: string, draw = chance): Callee | undefined {
  const callee = partwiseCallee(name);
  const op = POW + FUNCTIONS.indexOf(name);
  if (op >= SIN) return callee([1], ([x]) => apply(op, x), { single: true, ...(op <= TAN && { turn: TAU }) });
  if (op >= POW)
    return callee(op === MIN || op === MAX ? [] : [2], (parts) => parts.reduce((a, b) => apply(op, a, b)));
  if (name === 'clamp') return callee([3], ([x, low, high]) => clamp(x, low, high));
  if (name === 'mix') return callee([3], ([a, b, share]) => mix(a, b, share));
  if (name === 'random')
    return callee([0, 1, 2], ([a, b]) => (b === undefined ? multiply(a, draw()) : mix(a, b, draw())));
  if (name === 'nth') return callee([], ([index, ...options]) => select(index, options));
  if (name === 'pick') {
    // All parts of a colour or a vector come from the same option.
    const share = draw();
    return callee([], (options) => select(multiply(share, options.length), options));
  }
  if (/^vec[234]$/.test(name)) {
    const size = +name[3];
    return [{}, (args) => partwise([sized(args.flat(), [1, size], name), Array(size).fill(0)], ([x]) => x)];
  }
}
