import { readTerms, type Callee } from './expression.js';
import { TAU } from './functions.js';
import { COS, DIVIDE, SIN, SQRT } from './machine.js';
import type { Kind } from './parse.js';
import { clean } from './plain.js';
import { apply, compile, multiply, plus, sized, subtract, times, toNumeric, type Term } from './terms.js';
import type { Numeric } from './value.js';

/** A column-major matrix, and the factors whose product it is. */
export type TransformList = Numeric & { steps: { name: string; matrix: Numeric }[] };

// Matrices of terms fold like any formula, so what runs in each frame is only the entries that change.
const dot = (a: Term[], b: (k: number) => Term) =>
  a.reduce((sum, term, k) => plus(sum, times(term, b(k))), 0);

const IDENTITY: Term[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The identity, with `entry` in the first three rows wherever it gives a term. */
const matrixOf = (entry: (row: number, column: number) => Term | false) =>
  IDENTITY.map((term, k) => {
    const given = k % 4 < 3 && entry(k % 4, k >> 2);
    return given === false ? term : given;
  });

/** Rodrigues' formula. */
function rotation([degrees, ...axis]: Term[]): Term[] {
  const angle = multiply(degrees, TAU / 360);
  const cos = apply(COS, angle);
  const sin = apply(SIN, angle);
  const rest = subtract(1, cos);
  const length = apply(
    SQRT,
    dot(axis, (k) => axis[k]),
  );
  const unit = axis.map((part) => apply(DIVIDE, part, length));
  return matrixOf(
    (row, column) =>
      column < 3 &&
      plus(
        times(times(unit[row], unit[column]), rest),
        row === column ? cos : times(times(unit[3 - row - column], (row + 1) % 3 === column ? -1 : 1), sin),
      ),
  );
}

function stepMatrix(name: string, verb: string, suffix: string, args: Term[]): Term[] {
  if (verb === 'matrix') return sized(args, [16], name);
  const axis = suffix ? 'xyz'.indexOf(suffix) : -1;
  const along = (term: Term, others: number) =>
    [0, 1, 2].map((k) => (k === (axis < 0 ? 2 : axis) ? term : others));
  const [first] = sized(args, axis >= 0 ? [1] : verb === 'rotate' ? [1, 4] : [1, 2, 3], name);
  // CSS's rotate3d has the angle last.
  if (verb === 'rotate')
    return rotation(
      args.length < 4 ? [first, ...along(1, 0)] : suffix ? [args[3], ...args.slice(0, 3)] : args,
    );
  const scales = verb === 'scale';
  const parts = axis >= 0 ? along(first, +scales) : scales && args.length < 2 ? [first, first, first] : args;
  return matrixOf((row, column) => column === (scales ? row : 3) && (parts[row] ?? false));
}

export const transformList: Kind<TransformList> = {
  read: (text, names) =>
    compile(() => {
      const steps: TransformList['steps'] = [];
      let product = IDENTITY;
      const append = (name: string, matrix: Term[]) => {
        steps.push({ name, matrix: toNumeric(matrix) });
        product = product.map((_, k, left) =>
          dot(matrix.slice(k & 12, (k & 12) + 4), (j) => left[j * 4 + (k % 4)]),
        );
        return [];
      };
      const functions = (lower: string): Callee | undefined => {
        const [, verb, suffix] = /^(translate|scale|rotate|matrix)([xyz]?|3d)$/.exec(lower) ?? [];
        const name = verb + (suffix === '3d' ? suffix : suffix?.toUpperCase());
        if (verb)
          return [
            { turn: 360, functions: undefined, dialect: undefined },
            (args) => append(name, stepMatrix(name, verb, suffix, args.flat())),
          ];
      };
      const loose = readTerms(clean(text).replace(/^none$/i, ''), names, {
        turn: TAU,
        dialect: 'transform',
        functions,
      });
      if (loose.length) append('matrix', sized(loose, steps.length ? [0] : [16], 'transform'));
      return Object.assign(toNumeric([...product]), { steps });
    }),
};
