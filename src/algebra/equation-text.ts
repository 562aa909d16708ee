import { fault, type Fault } from '../problems/fault.js';
import { marksOutsideBrackets, splitOutsideBrackets } from '../values/brackets.js';
import type { Names } from '../values/parse.js';
import { clean, isName } from '../values/plain.js';
import { COORDINATES } from './coordinates.js';

const MAX_NAMES = 256;

/** An equation before its formulas are read. A formula with no `=` has no left side. */
export interface Sides {
  left?: string;
  right: string;
  /** The input whose text it is. */
  input?: string;
}

const SIGN = /[<>=!]=|[<>≤≥≠=]/;

/** The sides of a text, with each sign between its two. */
export function splitAtSigns(text: string): string[] {
  const [first, ...rest] = splitOutsideBrackets(text, SIGN).map((side) => side.trim());
  return [first, ...[...marksOutsideBrackets(text, SIGN)].flatMap(([sign], k) => [sign, rest[k]])];
}

/** Makes a fault in the text of an input name that input, which is what the reader sees. */
export const inInput = (input: string | undefined, names: Names, wrong: Fault): Fault =>
  input ? fault('bad-input', input, names.read(input)!, [], wrong) : wrong;

/** The equations of a text. A name alone stands for those in its input, and `x = y = z` is two. */
export function sidesOf(text: string, names: Names, path: string[] = []): Sides[] {
  const input = path.at(-1);
  const refuse = (reason: 'empty' | 'inequality' | 'side' | 'many') =>
    inInput(input, names, fault('bad-equation', reason));
  const parts = clean(text)
    .split(';')
    .map((part) => part.trim())
    .filter((part) => part);
  if (!parts.length || parts.length > 2) throw refuse(parts.length ? 'many' : 'empty');
  let found = 0;
  return parts.flatMap((part) => {
    const name = part.replace(/^\$/, '');
    const isInput = isName(name) && !COORDINATES.includes(part) && !names.headOf(name)?.includes('(');
    const held = isInput ? names.read(name) : undefined;
    let equations: Sides[];
    if (held !== undefined) {
      if (path.includes(name)) throw fault('cycle', [...path.slice(path.indexOf(name)), name]);
      if (path.length >= MAX_NAMES) throw fault('too-many-brackets', MAX_NAMES);
      equations = sidesOf(held, names, [...path, name]);
    } else {
      const pieces = splitAtSigns(part);
      const sides = pieces.filter((_, k) => !(k % 2));
      if (pieces.some((sign, k) => k % 2 && !/^==?$/.test(sign))) throw refuse('inequality');
      if (sides.includes('')) throw refuse('side');
      equations = sides[1]
        ? sides.slice(1).map((right, k) => ({ left: sides[k], right, input }))
        : [{ right: part, input }];
    }
    if ((found += equations.length) > 2) throw refuse('many');
    return equations;
  });
}
