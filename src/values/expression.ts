import { fault, type Fault } from '../problems/fault.js';
import { closingBracket } from './brackets.js';
import type { Cut, Equations } from './equation.js';
import { builtIn, mathFunction, TAU } from './functions.js';
import { ADD, DIVIDE, MOD, MULTIPLY, POW, SUBTRACT } from './machine.js';
import type { Names } from './parse.js';
import { clean, scanNumbers } from './plain.js';
import { apply, copyValue, partwise, type Term } from './terms.js';
import type { Numeric } from './value.js';

/** What the place of a formula means for its text. Brackets inherit it, but for `single` and `channels`. */
export interface Place {
  /** The size of a full turn: 360 or tau. */
  turn: number;
  /** The size of 100%. */
  full?: number;
  /** Set where the parts are a colour's channels: the size of 100% in the first three. */
  channels?: number;
  /** Only one part fits, so `t -1` subtracts. */
  single?: boolean;
  /** What the value is, where that is more than numbers. It only steers the wording. */
  dialect?: 'color' | 'transform';
  color?: (text: string, names: Names) => Term[] | undefined;
  functions?: (name: string) => Callee | undefined;
  /** The arguments of the function whose formula this is. */
  parameters?: Map<string, Term[]>;
  /** What stands in for a built-in name or an input, also in the formulas of names. */
  variables?: Map<string, Term[]>;
  /** Whether x, y and z are a plot's coordinates, unless they are inputs. */
  onPlot?: boolean;
  /** Gives the random numbers. */
  chance?: () => Term;
  /** The inputs whose text this lies in, outermost first. */
  path?: string[];
  /** The brackets and inputs around it. */
  depth?: number;
}

/** A function: how its brackets differ from their surroundings, and what it makes of its arguments. */
export type Callee = [place: Partial<Place>, call: (args: Term[][]) => Term[]];

/** A formula as it is being read. */
export interface Reader {
  names: Names;
  place(): Place;
  /** Passes over what a sticky pattern matches at the present token, and returns that. */
  take(pattern: RegExp): string | undefined;
  /** The text from the present token on. */
  rest(): string;
  sum(): Term[];
}

/**
 * The part of the language that loads on demand. Without it, all that it reads is a fault, so no formula can have
 * two meanings.
 */
export interface Algebra {
  /** Sums, with the comparisons and the logic that join them. */
  condition(reader: Reader): Term[];
  /** A value, or the part that a `.x` after it names. */
  partOf(value: Term[], reader: Reader): Term[];
  /** What a name means before a bracket, which `touches` it or follows a space. */
  calleeOf(name: string, touches: boolean, reader: Reader): Callee | undefined;
  /** The value of a `<gl-let>`. */
  defined(name: string, names: Names, place: Place): Term[];
  /** A formula's value as a switch's word. */
  truthOf(text: string, names: Names): string;
  /** What x, y or z is at the points of a plot. */
  coordinate(name: string): Term | undefined;
  readEquations(text: string, names: Names): Equations;
  readRegion(text: string, names: Names): Numeric;
  readCut(text: string, names: Names): Cut;
}

const MAX_DEPTH = 256;
/** In characters. A few names that each use the last twice would otherwise never end. */
const MAX_EXPANSION = 200_000;
const TOKEN =
  /(\s*)((\d*\.\d+|\d+\.?)(?:e[-+]?\d+)?|(color-mix|light-dark|contrast-color|π(?=[a-z])|[#$]?[\w\xc0-\uffff]+)|\*\*|[^]?)/iy;

const operate = (op: number, left: Term[], right: Term[]) =>
  partwise([left, right], ([a, b]) => apply(op, a, b));

/** The place one level further in. */
function inside(place: Place, changes?: Partial<Place>): Place {
  const depth = (place.depth ?? 0) + 1;
  if (depth > MAX_DEPTH) throw fault('too-many-brackets', MAX_DEPTH);
  return { ...place, channels: 0, depth, ...changes };
}

/** Counts what a name or a derivative adds to a formula. */
export function expand(names: Names, size: number): void {
  if ((names.expansion += size) > MAX_EXPANSION) throw fault('expands-too-far', MAX_EXPANSION);
}

/** Reads an input's text as if it stood in brackets. */
export function readInput(name: string, names: Names, outer: Place, changes?: Partial<Place>): Term[] {
  const text = names.read(name)!;
  const plain = scanNumbers(text);
  if (plain?.length) return plain;
  const path = [...(outer.path ?? []), name.replace('$', '')];
  const first = path.indexOf(path.at(-1)!);
  if (first < path.length - 1) throw fault('cycle', path.slice(first));
  expand(names, text.length);
  const place = inside(outer, { parameters: undefined, path, ...changes });
  try {
    const terms = readTerms(clean(text), names, place);
    // The steps of a transform give no numbers.
    if (terms.length || text.includes('(')) return terms;
  } catch (thrown) {
    // The reader sees the input, not the attribute, so the fault names the input that holds the mistake.
    if (/^(bad-input|cycle|expands|too-many|formula)/.test((thrown as Fault).code)) throw thrown;
    throw fault('bad-input', name, text, [], thrown as Fault, names.headOf(name));
  }
  throw fault('bad-input', name, text, []);
}

/** Reads a list of formulas by recursive descent. Only brackets recurse. Each value is a list of parts. */
export function readTerms(text: string, names: Names, place: Place): Term[] {
  const { algebra } = names;
  let gap: string, token: string, number: string, word: string;
  let end = 0;
  /** How many parts the present list has so far. */
  let count = 0;

  function next() {
    TOKEN.lastIndex = end;
    const match = TOKEN.exec(text)!;
    gap = match[1];
    token = match[2];
    number = match[3];
    word = match[4];
    end = TOKEN.lastIndex;
  }

  const at = () => end - token.length;
  const unexpected = () => fault('syntax', text, at());
  const reader: Reader = {
    names,
    sum,
    place: () => place,
    rest: () => text.slice(at()),
    take(pattern) {
      pattern.lastIndex = at();
      const [taken] = pattern.exec(text) ?? [];
      if (!taken) return;
      end = pattern.lastIndex;
      next();
      return taken;
    },
  };

  /** The arguments up to `close`: split by commas if there are any, else by spaces. */
  function list(close: string): Term[][] {
    const items: Term[][] = [];
    const groups: Term[][] = [];
    let group: Term[] | undefined;
    let gaps = '';
    count = 0;
    for (next(); token !== close;) {
      if (place.channels) place = { ...place, full: count < 3 ? place.channels : 1 };
      const item = algebra?.condition(reader) ?? sum();
      count += item.length;
      items.push(item);
      if (!group) groups.push((group = []));
      for (const term of item) group.push(term);
      if (token === ',') {
        gaps += /\d,\d/.test(text.slice(end - 2, end + 1)) ? '.' : ',';
        group = undefined;
        next();
      } else if (token === '/') next();
      else if (token !== close) {
        if (!gap && item.length) throw unexpected();
        gaps += ' ';
      }
    }
    if (/(^| )\. | \.$/.test(gaps)) throw fault('decimal-comma', text);
    return groups.length > 1 ? groups : items;
  }

  function brackets(changes?: Partial<Place>): Term[][] {
    const outer = place;
    const outerCount = count;
    place = inside(place, { single: !!place.parameters, ...changes });
    const args = list(token === '(' ? ')' : ']');
    place = outer;
    count = outerCount;
    next();
    return args;
  }

  function sum(): Term[] {
    let left = product();
    // A sign with a space before it and none after it starts the next part.
    while ((token === '+' || token === '-') && (!gap || place.single || text[end] <= ' ')) {
      const op = token === '+' ? ADD : SUBTRACT;
      next();
      left = operate(op, left, product());
    }
    return left;
  }

  /** Whether a factor follows with no sign, as in 2x. */
  const adjoins = () => !gap && (token === '(' || (!!word && !/^(and|or)$/.test(word)));

  function product(): Term[] {
    let left = power();
    for (let op = MULTIPLY; ;) {
      if (left.length && adjoins()) {
        if (op !== MULTIPLY) throw fault('ambiguous-product', text, at());
        // Two lists side by side more likely lack a comma.
        const missingComma = left.length > 1 && unexpected();
        const right = power();
        if (missingComma && right.length > 1) throw missingComma;
        left = operate(op, left, right);
        continue;
      }
      const afterBlue = place.channels ? count + left.length === 3 : place.color && left.length === 3;
      op = token === '*' ? MULTIPLY : token === '%' ? MOD : DIVIDE;
      if (op === DIVIDE && (token !== '/' || (afterBlue && gap))) return left;
      next();
      left = operate(op, left, power());
    }
  }

  /** Signs and powers, which group from the right: -2^-2^2 is -(2^-(2^2)). */
  function power(): Term[] {
    const chain: [Term[], boolean][] = [];
    for (; ; next()) {
      let negative = false;
      for (; token === '+' || token === '-'; next()) negative = negative !== (token === '-');
      const value = atom();
      chain.push([withUnit(algebra?.partOf(value, reader) ?? value), negative]);
      if (token !== '^' && token !== '**') break;
    }
    if (chain.length > 1 && adjoins() && text[at() - 1] !== ')') throw fault('ambiguous-product', text, at());
    let result: Term[] | undefined;
    for (const [base, negative] of chain.reverse()) {
      result = result ? (place.functions?.('pow')?.[1]([base, result]) ?? operate(POW, base, result)) : base;
      if (negative) result = operate(MULTIPLY, result, [-1]);
    }
    return result!;
  }

  function withUnit(value: Term[]): Term[] {
    // After a space, `turn` or `rad` may be an input, and `%` is a remainder. So is the `%` of `i%2`.
    const unit =
      token === '°' ? 0 : gap ? -1 : ['deg', 'rad', 'turn', '%', 'px', 'f'].indexOf(token.toLowerCase());
    if (unit < 0 || (unit === 3 && /[\w(.$]/.test(text[end] ?? ''))) return value;
    // Neither 2f(x) nor 2πf has C's mark of a float.
    if (unit === 5 && (text[end] === '(' || text[end - 2] === 'π')) return value;
    next();
    const { turn, full = 1 } = place;
    const factor = [turn / 360, turn / TAU, turn, full / 100, 1, 1][unit];
    return operate(MULTIPLY, value, [factor]);
  }

  function atom(): Term[] {
    const name = token;
    const start = at();
    if (name === '(' || name === '[') return brackets().flat();
    if (number) return (next(), [+name]);
    if (!word) throw unexpected();
    next();
    const lower = name.toLowerCase();
    const opens = token === '(';
    const parameter = place.parameters?.get(name);
    if (parameter) return parameter;
    const callee = opens && place.functions?.(lower);
    const math =
      opens && !callee && (mathFunction(lower, place.chance) ?? algebra?.calleeOf(name, !gap, reader));
    if (math) return math[1](brackets(math[0]));
    const isCall = callee || (opens && !gap);
    // Before a bracket, a name multiplies only once the algebra has said that it is no function.
    const mayBeValue = !callee && (!isCall || algebra);
    const variable = mayBeValue && place.variables?.get(name.replace('$', ''));
    if (variable) return variable;
    if (mayBeValue && names.copyNames?.includes(name)) return [copyValue(name)];
    const known = mayBeValue && builtIn(lower);
    // An input may be called T, N or e: only the other lower-case names are reserved.
    if (known && ((name === lower && name !== 'e') || names.read(name) === undefined))
      return (names.builtIns.push(lower), place.variables?.get(lower) ?? [known]);

    if (place.color) {
      const after = isCall ? Math.min(closingBracket(text, end - 1) + 1, text.length) : start + name.length;
      const color = place.color(text.slice(start, after), names);
      if (color) {
        if (!isCall) names.builtIns.push(name);
        end = after;
        next();
        return color;
      }
    }
    if (callee) return callee[1](brackets(callee[0]));
    const isUnknown = mayBeValue && names.read(name) === undefined;
    // A table's headings may be in another letter case.
    const column = isUnknown && names.copyNames?.find((each) => each.toLowerCase() === lower);
    const standIn = column ? copyValue(column) : isUnknown && place.onPlot && algebra?.coordinate(name);
    if (standIn) return [standIn];
    if (!mayBeValue || isUnknown || (!algebra && names.headOf(name)))
      throw fault(isCall ? 'unknown-function' : 'unknown-name', text, name, place.dialect);
    return names.headOf(name) ? algebra!.defined(name, names, place) : readInput(name, names, place);
  }

  return list('').flat();
}
