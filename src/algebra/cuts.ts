import { asFault, fault } from '../problems/fault.js';
import { splitOutsideBrackets } from '../values/brackets.js';
import type { Cut } from '../values/equation.js';
import { readTerms } from '../values/expression.js';
import { ADD, DIVIDE, MULTIPLY, POW, SUBTRACT } from '../values/machine.js';
import type { Names } from '../values/parse.js';
import { clean, isName } from '../values/plain.js';
import { apply, compile, isConstant, plus, subtract, times, toNumeric, type Term } from '../values/terms.js';
import { USES_SURFACE, usesOf } from '../values/value.js';
import { coordinateAt, COORDINATES, placeAt } from './coordinates.js';
import { inInput, splitAtSigns } from './equation-text.js';
import { inCoordinates } from './equations.js';

/** a b c d, for a x + b y + c z + d. */
type Linear = Term[];

/** In one `cut`. */
const MAX_PLANES = 8;

const varies = (term: Term): boolean => !isConstant(term) && !!(term.uses & USES_SURFACE);

/** Takes a term apart, given what is `known` of the coordinates. */
function linearForm(term: Term, known: Map<Term, Linear>): Linear {
  if (isConstant(term) || !varies(term)) return [0, 0, 0, term];
  if (known.has(term)) return known.get(term)!;
  const { op, sources: [a, b] = [] } = term;
  const formOf = (source: Term): Linear => linearForm(source, known);
  let form: Linear;
  if (op === ADD || op === SUBTRACT)
    form = formOf(a).map((part, k) => (op === ADD ? plus : subtract)(part, formOf(b)[k]));
  else if (op === MULTIPLY && !varies(a)) form = formOf(b).map((part) => times(a, part));
  else if (op === MULTIPLY && !varies(b)) form = formOf(a).map((part) => times(part, b));
  else if (op === DIVIDE && !varies(b)) form = formOf(a).map((part) => apply(DIVIDE, part, b));
  else if (op === POW && b === 1) form = formOf(a);
  else throw fault('bad-cut', 'curved');
  known.set(term, form);
  return form;
}

/** The planes of `a < b`, or of `a < b < c`. Each is positive where its inequality holds. */
function planesOf(text: string, names: Names): Linear[] {
  const pieces = splitAtSigns(text);
  const signs = pieces.filter((_, k) => k % 2);
  if (!signs.length || signs.some((sign) => !/[<>≤≥]/.test(sign))) throw fault('bad-cut', 'sign');
  if (pieces.includes('')) throw fault('bad-cut', 'side');
  const point = COORDINATES.map((_, axis) => coordinateAt(axis));
  const known = new Map(point.map((term, axis) => [term, [0, 1, 2, 3].map((k): Term => +(k === axis))]));
  const sides = pieces
    .filter((_, k) => !(k % 2))
    .map((side) => {
      const terms = readTerms(side, names, placeAt(point));
      if (terms.length !== 1) throw fault('bad-cut', 'side');
      return terms[0];
    });
  return signs.map((sign, k) => {
    const [lesser, greater] = /[<≤]/.test(sign) ? [sides[k], sides[k + 1]] : [sides[k + 1], sides[k]];
    if (!varies(lesser) && !varies(greater)) throw fault('bad-cut', 'constant');
    return linearForm(subtract(greater, lesser), known);
  });
}

const splitAtWord = (text: string, word: string): string[] =>
  splitOutsideBrackets(text, new RegExp(`\\b${word}(?![\\w\\xc0-\\uffff])`)).map((part) => part.trim());

/** The text without brackets that hold all of it. */
const unwrapped = (text: string): string =>
  /^\([^]*\)$/.test(text) && splitAtSigns(text).length === 1 ? text.slice(1, -1) : text;

/** Linear inequalities, joined by `and` and then by `or`. A name alone stands for the text of its input. */
export function readCut(whole: string, names: Names): Cut {
  const name = clean(whole).trim().replace(/^\$/, '');
  const input = isName(name) && !names.headOf(name) && names.read(name) !== undefined ? name : undefined;
  const text = clean(input ? names.read(input)! : whole).trim();
  try {
    return compile(() => {
      const regions = (/^(none)?$/i.test(text) ? [] : splitAtWord(text, 'or')).map((region) =>
        splitAtWord(unwrapped(region), 'and').flatMap((part) => planesOf(unwrapped(part), names)),
      );
      if (regions.flat().length > MAX_PLANES) throw fault('bad-cut', 'many');
      const planes = toNumeric(regions.flat(2));
      return { planes, sizes: regions.map(({ length }) => length), uses: usesOf(planes) };
    });
  } catch (thrown) {
    const wrong = asFault(thrown);
    throw wrong.code === 'bad-cut' ? inInput(input, names, wrong) : inCoordinates(wrong, names, input);
  }
}
