import { fault } from '../problems/fault.js';
import type { Callee, Reader } from '../values/expression.js';
import { partwiseCallee } from '../values/functions.js';
import { DIVIDE, FLOOR, LOG, MOD, SQRT } from '../values/machine.js';
import { add, apply, clamp, multiply, partwise, sized, subtract, type Term } from '../values/terms.js';
import { COLOR_MAPS } from './color-maps.js';
import { choose, sign } from './conditions.js';

const PART = /\.[xyzw](?![\w\xc0-\uffff])/y;

/** In a colour, `P / 2` would otherwise bring in alpha. */
const NO_COLOR = { color: undefined };

const OF_ONE = new Map<string, (x: Term) => Term>([
  ['sign', sign],
  ['ceil', (x) => subtract(0, apply(FLOOR, subtract(0, x)))],
  ['fract', (x) => apply(MOD, x, 1)],
  ['ln', (x) => apply(LOG, x)],
]);

function smoothstep([low, high, x]: Term[]): Term {
  const share = clamp(apply(DIVIDE, subtract(x, low), subtract(high, low)));
  return multiply(multiply(share, share), subtract(3, multiply(2, share)));
}

/** Neither a number nor a colour's missing alpha is spread over a vector here. */
function pairwise(a: Term[], b: Term[], make: (a: Term, b: Term) => Term): Term[] {
  if (a.length !== b.length) throw fault('mixed-sizes', a.length, b.length);
  return partwise([a, b], (parts) => make(parts[0], parts[1]));
}

const dot = (a: Term[], b: Term[]): Term => pairwise(a, b, multiply).reduce(add);
const length = (a: Term[]): Term => apply(SQRT, dot(a, a));

function normalize(a: Term[]): Term[] {
  const size = length(a);
  return a.map((part) => apply(DIVIDE, part, size));
}

function cross(a: Term[], b: Term[]): Term[] {
  for (const { length } of [a, b]) if (length !== 3) throw fault('mixed-sizes', length, 3);
  return [1, 2, 0].map((k) => subtract(multiply(a[k], b[(k + 1) % 3]), multiply(a[(k + 1) % 3], b[k])));
}

const OF_A_VECTOR = new Map<string, (a: Term[]) => Term[]>([
  ['length', (a) => [length(a)]],
  ['normalize', normalize],
]);

const OF_TWO_VECTORS = new Map<string, (a: Term[], b: Term[]) => Term[]>([
  ['dot', (a, b) => [dot(a, b)]],
  ['distance', (a, b) => [length(pairwise(a, b, subtract))]],
  ['cross', cross],
]);

/** The function of this lower-case name, among those that everyday scenes do without. */
export function libraryFunction(name: string): Callee | undefined {
  const callee = partwiseCallee(name);
  if (name === 'if') return callee([3], ([condition, a, b]) => choose(condition, a, b));
  if (name === 'smoothstep') return callee([3], smoothstep);
  const ofOne = OF_ONE.get(name);
  if (ofOne) return callee([1], ([x]) => ofOne(x), { single: true });
  const ofVector = OF_A_VECTOR.get(name);
  if (ofVector) return [NO_COLOR, (args) => ofVector(args.flat())];
  const ofTwo = OF_TWO_VECTORS.get(name);
  if (ofTwo) return [NO_COLOR, (args) => ofTwo(sized(args, [2], name)[0], args[1])];
  const map = COLOR_MAPS.get(name);
  if (map) return [{ ...NO_COLOR, single: true }, (args) => map(sized(args.flat(), [1], name)[0])];
}

export function partOf(value: Term[], reader: Reader): Term[] {
  const part = reader.take(PART);
  if (!part) return value;
  const term = value['xyzw'.indexOf(part[1])];
  if (term === undefined || value.length < 2) throw fault('no-such-part', part, value.length);
  return [term];
}
