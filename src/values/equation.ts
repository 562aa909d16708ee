import { fault } from '../problems/fault.js';
import type { Algebra } from './expression.js';
import type { Kind } from './parse.js';
import type { Numeric } from './value.js';

/** A function of x, y and z whose zeros are a surface. */
export interface Field {
  /** The field. A root or a logarithm in it goes on flat beyond its domain, so that the rim lies between samples. */
  field: Numeric;
  /** The same for points that differ only in x. What depends on y and z alone is worked out once. */
  fieldOnRow: Numeric;
  /** The field, then its derivatives by x, y and z. */
  slopes: Numeric;
  /** Finite where the equation has a meaning. Set only where the field goes on beyond that. */
  domain?: Numeric;
}

/** One equation. Its field is the left side less the right. */
export interface Relation extends Field {
  /** What makes its surface. The sheets of `x*y = 0` are made one by one, so that they cross cleanly. */
  factors: Field[];
  /** Whether its gradient is the same everywhere. Unless it jumps, it is then a plane. */
  hasOneSlope: boolean;
  /** Which of x, y and z it depends on. */
  mentions: boolean[];
  /** Set where one coordinate stands alone. `point` has the next two, in cyclic order, as `u` and `v`. */
  solved?: { axis: number; point: Numeric };
}

/** One relation for a surface, or two for the curve where they meet. */
export interface Equations {
  relations: Relation[];
  uses: number;
  /** Whether its formulas use an input or a name. */
  isLive: boolean;
}

/** The convex regions that a `cut` removes. */
export interface Cut {
  /** a b c d for each plane. A region is where a x + b y + c z + d is positive for all of its planes. */
  planes: Numeric;
  /** How many planes each region has. */
  sizes: number[];
  uses: number;
}

/** Text that only the algebra can read. */
function algebraic<T>(reader: (algebra: Algebra) => Kind<T>['read']): Kind<T> {
  return {
    read(text, names) {
      if (!names.algebra) throw fault('syntax', text, 0);
      return reader(names.algebra)(text, names);
    },
  };
}

export const equations = algebraic((algebra) => algebra.readEquations);
/** A condition on the points of a plot. */
export const region = algebraic((algebra) => algebra.readRegion);
export const inequalities = algebraic((algebra) => algebra.readCut);
