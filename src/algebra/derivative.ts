import { fault } from '../problems/fault.js';
import { expand, readTerms, type Callee, type Reader } from '../values/expression.js';
import * as op from '../values/machine.js';
import type { Names } from '../values/parse.js';
import { closingBracket } from '../values/brackets.js';
import { isName } from '../values/plain.js';
import {
  addressOf,
  apply,
  isConstant,
  plus,
  select,
  subtract,
  times,
  type Step,
  type Term,
} from '../values/terms.js';
import { byOrder, choose, sign } from './conditions.js';

/** A term, and how fast it changes. */
type Dual = [value: Term, slope: Term];

/** About as many characters as the derivative of one step takes to write. */
const STEP_SIZE = 8;

const negative = (x: Term): Term => times(x, -1);
const square = (x: Term): Term => times(x, x);
const over = (a: Term, b: Term): Term => (a === 0 ? 0 : apply(op.DIVIDE, a, b));
/** The chain rule. What does not change adds nothing, even where the outer function is steep or undefined. */
const chain = (outer: () => Term, inner: Term): Term =>
  isConstant(inner) ? inner && times(outer(), inner) : choose(inner, times(outer(), inner), 0);
const arcSlope = (x: Term): Term => over(1, apply(op.SQRT, subtract(1, square(x))));

/** The derivative of each function of one number, at `x`, where it gives `y`. The rest are flat between jumps. */
const SLOPES: Record<number, (x: Term, y: Term) => Term> = {
  [op.SIN]: (x) => apply(op.COS, x),
  [op.COS]: (x) => negative(apply(op.SIN, x)),
  [op.TAN]: (_, y) => plus(1, square(y)),
  [op.SQRT]: (_, y) => over(0.5, y),
  [op.ABS]: sign,
  [op.EXP]: (_, y) => y,
  [op.LOG]: (x) => over(1, x),
  [op.LOG10]: (x) => over(Math.LOG10E, x),
  [op.SINH]: (x) => apply(op.COSH, x),
  [op.COSH]: (x) => apply(op.SINH, x),
  [op.TANH]: (_, y) => subtract(1, square(y)),
  [op.ASIN]: arcSlope,
  [op.ACOS]: (x) => negative(arcSlope(x)),
  [op.ATAN]: (x) => over(1, plus(1, square(x))),
};

function slopeOf(operation: number, result: Term, [a, da]: Dual, [b, db]: Dual): Term {
  switch (operation) {
    case op.ADD:
      return plus(da, db);
    case op.SUBTRACT:
      return plus(da, negative(db));
    case op.MULTIPLY:
      return plus(times(da, b), times(a, db));
    case op.DIVIDE:
      return over(plus(da, negative(times(result, db))), b);
    case op.POW:
      return plus(
        chain(() => times(b, apply(op.POW, a, subtract(b, 1))), da),
        chain(() => apply(op.LOG, a), times(result, db)),
      );
    case op.MOD:
      return db === 0 ? da : subtract(da, times(apply(op.FLOOR, over(a, b)), db));
    case op.MIN:
      return byOrder(a, b, [da, da, db]);
    case op.MAX:
      return byOrder(a, b, [db, da, da]);
    case op.ATAN2:
      return chain(() => over(1, plus(square(a), square(b))), subtract(times(da, b), times(a, db)));
    default:
      return operation in SLOPES ? chain(() => SLOPES[operation](a, result), da) : 0;
  }
}

/** A step with its slope. It is done again where its operands are no longer the same. */
function redo(step: Step, operands: Dual[]): Dual {
  const operation = step.op!;
  const isFlat = operands.every(([, slope]) => slope === 0);
  const isSame = operands.every(([operand], k) => Object.is(operand, step.sources![k]));
  if (isSame && isFlat) return [step, 0];
  if (operation === op.LOOK_UP) {
    const [[index], ...options] = operands;
    const chosen = (side: number): Term =>
      select(
        index,
        options.map((option) => option[side]),
      );
    return [isSame ? step : chosen(0), isFlat ? 0 : chosen(1)];
  }
  const [a, b] = operands;
  const result = isSame ? step : apply(operation, a[0], b[0]);
  return [result, isFlat ? 0 : slopeOf(operation, result, a, b)];
}

/** The derivatives of terms by a placeholder in them, where that is `value`. */
export function differentiate(terms: Term[], placeholder: Step, value: Term, names: Names): Term[] {
  const duals = new Map<Term, Dual>([[placeholder, [value, 1]]]);
  const dualOf = (term: Term): Dual => duals.get(term) ?? [term, 0];
  const isOpen = (term: Term): term is Step => !isConstant(term) && !duals.has(term);
  // A stack, since a long sum nests deeper than calls can.
  for (const stack = terms.filter(isOpen); stack.length;) {
    const step = stack.at(-1)!;
    const { sources = [] } = step;
    const open = sources.filter(isOpen);
    if (open.length) for (const source of open) stack.push(source);
    else if (isOpen(stack.pop()!)) {
      expand(names, STEP_SIZE);
      duals.set(step, redo(step, sources.map(dualOf)));
    }
  }
  return terms.map((term) => dualOf(term)[1]);
}

/** The name that ends the brackets with which a text starts. */
function lastArgument(text: string): string | undefined {
  const end = closingBracket(text);
  const comma = text.lastIndexOf(',', end);
  const name = text.slice(comma + 1, end).trim();
  if (comma >= 0 && isName(name.replace(/^\$/, ''))) return name;
}

/** `diff(formula, name)`. The formula is read with a placeholder for the name, which a constant could fold away. */
export function derivative(reader: Reader): Callee {
  const { names } = reader;
  const place = reader.place();
  const name = lastArgument(reader.rest());
  const present = name ? readTerms(name, names, { ...place, channels: 0 }) : [];
  if (!name || present.length !== 1) throw fault('diff-needs-name');
  const placeholder: Step = { address: addressOf(NaN), uses: 0 };
  const bindings = place.parameters?.has(name) ? 'parameters' : 'variables';
  return [
    { single: true, [bindings]: new Map(place[bindings]).set(name.replace('$', ''), [placeholder]) },
    (args) => differentiate(args.slice(0, -1).flat(), placeholder, present[0], names),
  ];
}
