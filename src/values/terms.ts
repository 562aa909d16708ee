import { fault } from '../problems/fault.js';
import {
  ADD,
  ATAN2,
  CHANCE,
  Compiled,
  FLOOR,
  fold,
  INDEX,
  LOOK_UP,
  MAX,
  MIN,
  MOD,
  MULTIPLY,
  POW,
  SUBTRACT,
  type Bytecode,
} from './machine.js';
import { LANES, USES_INSTANCE, USES_RANDOM, type Numeric } from './value.js';

/** A number that the program will put at an address. One that is worked out from others says how. */
export interface Step {
  address: number;
  uses: number;
  op?: number;
  sources?: Term[];
}

/** One number of a formula. */
export type Term = number | Step;

/** A row takes 2 KB while its formula runs. */
const MAX_ROWS = 20000;
/** A power or a function such as sin takes about as long as this many additions. */
const FUNCTION_STEPS = 4;

let bytecode: Bytecode;

/** Gives the terms that `build` makes a program of their own. */
export function compile<T>(build: () => T): T {
  // Reading an input may parse another value.
  const outer = bytecode;
  bytecode = { code: [], cells: [NaN, NaN], rows: 0, steps: 0, chances: 0, names: [] };
  try {
    return build();
  } finally {
    bytecode = outer;
  }
}

export const isConstant = (term: unknown): term is number => typeof term === 'number';

export const addressOf = (term: Term) => (isConstant(term) ? bytecode.cells.push(term) - 1 : term.address);

const usesOf = (terms: Term[]) =>
  terms.reduce((uses: number, term) => (isConstant(term) ? uses : uses | term.uses), 0);

/** Adds an operation to the program. It runs in each lane if one of `sources` does, or if there are none. */
export function emit(op: number, uses: number, sources: Term[] = [], a = 0, b = 0): Term {
  const varies = !sources.length || sources.some((term) => !isConstant(term) && term.address < 0);
  const address = varies ? -(bytecode.rows += LANES) : addressOf(0);
  if (bytecode.rows > MAX_ROWS * LANES) throw fault('formula-too-long', MAX_ROWS);
  if (varies) bytecode.steps += op === POW || op >= ATAN2 ? FUNCTION_STEPS : 1;
  bytecode.code.push(op, address, a, b);
  return { address, uses: uses | usesOf(sources), op, sources };
}

export const apply = (op: number, a: Term, b: Term = 0): Term =>
  isConstant(a) && isConstant(b) ? fold(op, a, b) : emit(op, 0, [a, b], addressOf(a), addressOf(b));

export const add = (a: Term, b: Term) => apply(ADD, a, b);
export const subtract = (a: Term, b: Term) => apply(SUBTRACT, a, b);
export const multiply = (a: Term, b: Term) => apply(MULTIPLY, a, b);
/** These two emit nothing for a 0 or a 1, of which matrices and derivatives are full. */
export const times = (a: Term, b: Term) =>
  a === 0 || b === 0 ? 0 : a === 1 ? b : b === 1 ? a : multiply(a, b);
export const plus = (a: Term, b: Term) => (a === 0 ? b : b === 0 ? a : add(a, b));
export const clamp = (x: Term, low: Term = 0, high: Term = 1) => apply(MIN, apply(MAX, x, low), high);
export const mix = (a: Term, b: Term, share: Term) => add(a, multiply(subtract(b, a), share));

/** A name that is looked up for each copy as the formula runs. */
export const copyValue = (name: string) => emit(INDEX, USES_INSTANCE, [], bytecode.names.push(name) - 1);

/** From 0 to below 1. Calls are counted, so that what an input folds away cannot change them. */
export const chance = () =>
  emit(CHANCE, USES_RANDOM, [], addressOf(copyValue('')), addressOf(bytecode.chances++));

/** The option at an index, which wraps. */
export function select(index: Term, options: Term[]): Term {
  index = apply(MOD, apply(FLOOR, index), options.length);
  if (isConstant(index)) return options[index] ?? NaN;
  const [table] = options.map(addressOf).map(addressOf);
  return emit(LOOK_UP, 0, [index, ...options], index.address, table);
}

/** Makes each part of a result from the same part of every operand. One number serves all parts. */
export function partwise(operands: Term[][], make: (parts: Term[]) => Term): Term[] {
  const longest = operands.reduce((a, b) => (b.length > a.length ? b : a));
  const size = longest.length;
  for (const { length } of operands) {
    // Three numbers beside four are an opaque colour.
    if (size > 16 || !length || (length > 1 && length < (size === 4 ? 3 : size)))
      throw fault('mixed-sizes', length, size);
  }
  return longest.map((_, k) => make(operands.map((parts) => parts[parts.length > 1 ? k : 0] ?? 1)));
}

/** Refuses a count of numbers that is not one of `sizes`. No sizes allow any. */
export function sized<T>(parts: T[], sizes: number[], name = ''): T[] {
  if (sizes.length && !sizes.includes(parts.length)) throw fault('wrong-count', parts.length, sizes, name);
  return parts;
}

/** Constants must also fit the GPU's 32-bit numbers. */
export function finite(terms: Term[]): Term[] {
  // An iterator would box each number.
  for (let k = 0; k < terms.length; k++)
    if (isConstant(terms[k]) && !(Math.abs(terms[k] as number) < 3.4e38))
      throw fault('not-a-number', `${terms[k]}`);
  return terms;
}

export function toNumeric(terms: Term[]): Numeric {
  const uses = usesOf(finite(terms));
  return uses ? new Compiled(bytecode, terms.map(addressOf), uses) : (terms as number[]);
}
