import { fault } from '../problems/fault.js';
import { builtIn, mathFunction, TAU } from './functions.js';
import { ADD, DIVIDE, MOD, MULTIPLY, POW, SUBTRACT } from './machine.js';
import type { Names } from './parse.js';
import { clean, scanNumbers } from './plain.js';
import { apply, partwise, type Term } from './terms.js';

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
}

/** A function: how its brackets differ from their surroundings, and what it makes of its arguments. */
export type Callee = [place: Partial<Place>, call: (args: Term[][]) => Term[]];

const MAX_DEPTH = 256;
const TOKEN =
  /(\s*)((\d*\.\d+|\d+\.?)(?:e[-+]?\d+)?|(color-mix|light-dark|contrast-color|[#$]?[\w\xc0-\uffff]+)|\*\*|[^]?)/iy;

const operate = (op: number, left: Term[], right: Term[]) =>
  partwise([left, right], ([a, b]) => apply(op, a, b));

/** Reads a list of formulas by recursive descent. Only brackets recurse. Each value is a list of parts. */
export function readTerms(text: string, names: Names, place: Place, inInput?: boolean): Term[] {
  let gap: string, token: string, number: string, word: string;
  let end = 0;
  let depth = 0;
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

  const unexpected = () => fault('syntax', text, end - token.length);

  /** The arguments up to `close`: split by commas if there are any, else by spaces. */
  function list(close: string): Term[][] {
    const items: Term[][] = [];
    const groups: Term[][] = [];
    let group: Term[] | undefined;
    let gaps = '';
    count = 0;
    for (next(); token !== close;) {
      if (place.channels) place = { ...place, full: count < 3 ? place.channels : 1 };
      const item = sum();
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
    if (++depth > MAX_DEPTH) throw fault('too-many-brackets', MAX_DEPTH);
    place = { ...place, single: false, channels: 0, ...changes };
    const args = list(token === '(' ? ')' : ']');
    depth--;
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

  function product(): Term[] {
    let left = power();
    while (token === '*' || token === '/' || token === '%') {
      const afterBlue = place.channels ? count + left.length === 3 : place.color && left.length === 3;
      if (token === '/' && afterBlue && gap) break;
      const op = token === '*' ? MULTIPLY : token === '/' ? DIVIDE : MOD;
      next();
      left = operate(op, left, power());
    }
    return left;
  }

  /** Signs and powers, which group from the right: -2^-2^2 is -(2^-(2^2)). */
  function power(): Term[] {
    const chain: [Term[], boolean][] = [];
    for (; ; next()) {
      let negative = false;
      for (; token === '+' || token === '-'; next()) negative = negative !== (token === '-');
      chain.push([withUnit(atom()), negative]);
      if (token !== '^' && token !== '**') break;
    }
    let result: Term[] | undefined;
    for (const [base, negative] of chain.reverse()) {
      result = result ? operate(POW, base, result) : base;
      if (negative) result = operate(MULTIPLY, result, [-1]);
    }
    return result!;
  }

  function withUnit(value: Term[]): Term[] {
    // After a space, `turn` or `rad` may be an input, and `%` is a remainder. So is the `%` of `i%2`.
    const unit =
      token === '°' ? 0 : gap ? -1 : ['deg', 'rad', 'turn', '%', 'px', 'f'].indexOf(token.toLowerCase());
    if (unit < 0 || (unit === 3 && /[\w(.$]/.test(text[end] ?? ''))) return value;
    next();
    const { turn, full = 1 } = place;
    const factor = [turn / 360, turn / TAU, turn, full / 100, 1, 1][unit];
    return operate(MULTIPLY, value, [factor]);
  }

  function atom(): Term[] {
    const name = token;
    const start = end - name.length;
    if (name === '(' || name === '[') return brackets().flat();
    if (number) return (next(), [+name]);
    if (!word) throw unexpected();
    next();
    const lower = name.toLowerCase();
    const opens = token === '(';
    const math = opens && mathFunction(lower);
    if (math) return math[1](brackets(math[0]));
    const callee = opens && place.functions?.(lower);
    const isCall = callee || (opens && !gap);
    const known = !isCall && builtIn(lower);
    // An input may be called T or N: only the lower-case names are reserved.
    if (known && (name === lower || names.read(name) === undefined))
      return (names.builtIns.push(lower), [known]);

    if (place.color) {
      let after = isCall ? end : start + name.length;
      for (let open = +!!isCall; open && after < text.length; after++)
        open += +(text[after] === '(') - +(text[after] === ')');
      const color = place.color(text.slice(start, after), names);
      if (color) {
        if (!isCall) names.builtIns.push(name);
        end = after;
        next();
        return color;
      }
    }
    if (callee) return callee[1](brackets(callee[0]));
    if (isCall) throw fault('unknown-function', text, name, place.dialect);
    return input(name);
  }

  function input(name: string): Term[] {
    const value = names.read(name);
    if (value === undefined) throw fault('unknown-name', text, name, place.dialect);
    try {
      // An input's formula may name inputs in turn, but those hold plain numbers, so there are no cycles.
      const terms =
        scanNumbers(value) ??
        (inInput ? [] : readTerms(clean(value), names, { ...place, channels: 0 }, true));
      if (terms.length || (!inInput && value.includes('('))) return terms;
    } catch {
      // The reader sees the input, not a formula, so the fault below names that.
    }
    throw fault('bad-input', name, value, []);
  }

  return list('').flat();
}
