import { asFault, fault, type Fault } from '../problems/fault.js';
import type { Equations, Field, Relation } from '../values/equation.js';
import { readTerms, type Place } from '../values/expression.js';
import { builtIn } from '../values/functions.js';
import { MULTIPLY, POW } from '../values/machine.js';
import type { Names } from '../values/parse.js';
import { clean } from '../values/plain.js';
import { compile, isConstant, plus, subtract, toNumeric, type Step, type Term } from '../values/terms.js';
import { USES_SURFACE, usesOf, type Numeric } from '../values/value.js';
import { continuedFunctions } from './continuation.js';
import { coordinateAt, COORDINATES, placeAt } from './coordinates.js';
import { differentiate } from './derivative.js';
import { inInput, sidesOf, type Sides } from './equation-text.js';

const AXES = [0, 1, 2];
/** Far above the bits of `uses` that mean something. A term passes them on, which shows what it depends on. */
const MARK = 1 << 20;
const MAX_FACTORS = 8;
/** How messages know which names a formula has. */
const HEAD = '(x, y, z)';

const pointOf = (isShared = false): Term[] => AXES.map((axis) => coordinateAt(axis, isShared && axis > 0));

const difference = ([left, right]: Term[]): Term =>
  isConstant(right) ? plus(left, -right) : subtract(left, right);

/** The factors of a product or a power that is set to 0. Any other equation has none. */
function factorsOf(sides: Term[]): Step[] {
  const factors = new Set<Step>();
  const open = sides.includes(0) ? [...sides] : [];
  for (let visits = 0; open.length; visits++) {
    const term = open.pop()!;
    if (visits > 4 * MAX_FACTORS || factors.size > MAX_FACTORS) return [];
    if (isConstant(term) || !(term.uses & USES_SURFACE)) continue;
    const [first, second] = term.sources ?? [];
    if (term.op === MULTIPLY) open.push(first, second);
    else if (term.op === POW && isConstant(second) && second > 0 && second % 1 === 0) open.push(first);
    else factors.add(term);
  }
  return sides.some((side) => factors.has(side as Step)) ? [] : [...factors];
}

function readNumber(text: string, names: Names, place: Place): Term {
  const terms = readTerms(text, names, place);
  if (terms.length !== 1) throw fault('bad-equation', 'list');
  return terms[0];
}

/** A fault as it is worded for a formula in x, y and z. */
export function inCoordinates(wrong: Fault, names: Names, input?: string): Fault {
  if (wrong.code === 'bad-input') {
    const [name, text, words, cause, head] = wrong.details;
    return { ...wrong, details: [name, text, words, cause, `${head}`.includes('(') ? head : HEAD] };
  }
  if (/^(cycle|not-a-number)/.test(wrong.code)) return wrong;
  if (input) return inCoordinates(inInput(input, names, wrong), names);
  return /^unknown-/.test(wrong.code) ? fault('unknown-in-equation', wrong) : wrong;
}

function readRelation({ left, right }: Sides, names: Names): Relation {
  const { expansion } = names;
  const builtIns = names.builtIns.length;
  // Each program is made from the text again, so that none runs the steps of another.
  const program = <T>(build: () => T): T => ((names.expansion = expansion), compile(build));
  const sides = [left ?? 'z', right];
  let isContinued = false;

  const marks = program(() => {
    const point = pointOf().map((term, axis) => ({ ...(term as Step), uses: MARK << axis }));
    return sides.map((side) => usesOf(readNumber(side, names, placeAt(point))));
  });
  const mentions = AXES.map((axis) => !!((marks[0] | marks[1]) & (MARK << axis)));
  if (names.builtIns.slice(builtIns).some((name) => name === 'u' || name === 'v'))
    throw fault('bad-equation', 'parameters');
  if (!left && marks[1] & (MARK << 2)) throw fault('bad-equation', 'formula');
  if (!mentions.includes(true)) throw fault('bad-equation', 'constant');

  const sidesAt = (point: Term[], functions?: Place['functions']): Term[] =>
    sides.map((side) => readNumber(side, names, { ...placeAt(point), functions }));
  const continuedAt = (point: Term[]): Term[] =>
    sidesAt(
      point,
      continuedFunctions(() => (isContinued = true)),
    );
  const factorCount = program(() => factorsOf(continuedAt(pointOf())).length);
  const domain = isContinued ? program(() => toNumeric([difference(sidesAt(pointOf()))])) : undefined;
  const withSlopes = (choose: (sides: Term[]) => Term): Term[] => {
    const point = pointOf() as Step[];
    const field = choose(continuedAt(point));
    return [field, ...point.flatMap((step) => differentiate([field], step, step, names))];
  };
  const fieldOf = (choose: (sides: Term[]) => Term): Field => ({
    domain,
    field: program(() => toNumeric([choose(continuedAt(pointOf()))])),
    fieldOnRow: program(() => toNumeric([choose(continuedAt(pointOf(true)))])),
    slopes: program(() => toNumeric(withSlopes(choose))),
  });
  const whole = fieldOf(difference);
  const factors = Array.from({ length: factorCount }, (_, k) => fieldOf((terms) => factorsOf(terms)[k]));
  const hasOneSlope = program(
    () =>
      !withSlopes(difference)
        .slice(1)
        .some((slope) => usesOf(slope) & USES_SURFACE),
  );
  const relation: Relation = { ...whole, mentions, hasOneSlope, factors: factorCount ? factors : [whole] };

  // Where both sides could serve, as in y = z, a graph over x and y is what readers expect.
  for (const axis of AXES) {
    const side = sides.indexOf(COORDINATES[axis]);
    if (side < 0 || marks[1 - side] & (MARK << axis)) continue;
    const point = program(() => {
      const parts: Term[] = [0, 0, 0];
      parts[(axis + 1) % 3] = builtIn('u')!;
      parts[(axis + 2) % 3] = builtIn('v')!;
      parts[axis] = readNumber(sides[1 - side], names, placeAt(parts));
      return toNumeric(parts);
    });
    relation.solved = { axis, point };
  }
  return relation;
}

export function readEquations(text: string, outer: Names): Equations {
  let isLive = false;
  const names: Names = {
    ...outer,
    read(name) {
      const held = outer.read(name);
      isLive ||= held !== undefined;
      return held;
    },
  };
  // A reader who types a whole equation is told that it has no solutions, as an author is.
  const relations = sidesOf(text, outer).map((sides) => {
    try {
      return readRelation(sides, names);
    } catch (thrown) {
      throw inCoordinates(asFault(thrown), names, sides.input);
    }
  });
  return {
    relations,
    isLive,
    uses: relations.reduce((uses, { field }) => uses | usesOf(field), USES_SURFACE),
  };
}

/** One number, which is 0 for the points of a plot that are left out. */
export function readRegion(text: string, names: Names): Numeric {
  try {
    return compile(() => {
      const terms = readTerms(clean(text), names, placeAt(pointOf()));
      if (terms.length !== 1) throw fault('bad-equation', 'conditions');
      return toNumeric(terms);
    });
  } catch (thrown) {
    throw inCoordinates(asFault(thrown), names);
  }
}
