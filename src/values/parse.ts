import { asFault } from '../problems/fault.js';
import type { Algebra } from './expression.js';
import { HEAD_END, type Parsed, type ReadInput } from './value.js';

/** The names that one parse meets. */
export interface Names {
  /** The text of an input. A leading `$` is not part of its name. */
  read: ReadInput;
  /** What a `<gl-let>` or a function is declared as: `P`, or `f(x, y)`. Other inputs have none. */
  headOf(name: string): string | undefined;
  builtIns: string[];
  /** How much has been written out in place of names so far. */
  expansion: number;
  algebra?: Algebra;
  /** The names whose values depend on the copy, such as those of `index`. */
  copyNames?: string[];
}

/** One way to read an attribute. Both functions throw faults. */
export interface Kind<T> {
  /** Reads what is too plain to be worth caching, and gives undefined for the rest. */
  quick?(raw: unknown): T | undefined;
  read(text: string, names: Names): T;
  cache?: Map<string, Cached<T>>;
}

/** A result, with the texts that its inputs had. */
interface Cached<T> {
  parsed: Parsed<T>;
  inputs: Map<string, string | undefined>;
}

const CACHE_ENTRIES = 1000;
const CACHE_TEXT_LENGTH = 5000;

/** Reads attribute text or a property value. Equal text shares one result, so do not change it. */
export function parse<T>(
  kind: Kind<T>,
  raw: unknown,
  readInput: ReadInput,
  algebra?: Algebra,
  copyNames?: string[],
): Parsed<T> {
  let text: string;
  try {
    const value = kind.quick?.(raw);
    if (value !== undefined) return { value };
    text = Array.isArray(raw) ? raw.join(', ') : String(raw);
  } catch (thrown) {
    return { fault: asFault(thrown) };
  }

  const cache = (kind.cache ??= new Map());
  const key = copyNames ? copyNames + HEAD_END + text : text;
  const cached: Cached<T> | undefined = cache.get(key);
  if (cached && (!cached.inputs.size || areUnchanged(cached.inputs, readInput))) return cached.parsed;
  const result = readText(kind, text, readInput, algebra, copyNames);
  if (cache.size >= CACHE_ENTRIES) cache.clear();
  // The algebra may yet read what failed without it.
  if (text.length < CACHE_TEXT_LENGTH && (algebra || !result.parsed.fault)) cache.set(key, result);
  return result.parsed;
}

const areUnchanged = (inputs: Cached<unknown>['inputs'], readInput: ReadInput): boolean =>
  [...inputs].every(([name, text]) => readInput(name) === text);

function readText<T>(
  kind: Kind<T>,
  text: string,
  readInput: ReadInput,
  algebra?: Algebra,
  copyNames?: string[],
): Cached<T> {
  let parsed: Parsed<T>;
  const inputs = new Map<string, string | undefined>();
  const builtIns: string[] = [];
  const piecesOf = (name: string) => {
    name = name.replace(/^\$/, '');
    return inputs.set(name, readInput(name)).get(name)?.split(HEAD_END);
  };
  const read = (name: string) => piecesOf(name)?.at(-1);
  const headOf = (name: string) => piecesOf(name)?.at(-2);
  try {
    parsed = { value: kind.read(text, { read, headOf, builtIns, expansion: 0, algebra, copyNames }) };
  } catch (thrown) {
    parsed = { fault: asFault(thrown) };
  }
  if (inputs.size) parsed.inputs = [...inputs.keys()];
  if (builtIns.length) parsed.builtIns = [...new Set(builtIns)];
  return { parsed, inputs };
}
