import { hash } from '../math/hash.js';
import { LANES, type Formula, type Scope } from './value.js';

/**
 * A compiled formula. An address of 0 or more is a cell: one number for all lanes. A negative address is a
 * row of one number for each lane, so `lane & (address >> 31)` is the lane's offset in either.
 */
export interface Bytecode {
  /** Operation, result address and two operand addresses, over and over. */
  code: number[];
  /** `t`, `n`, then constants and the results of the last run. */
  cells: number[];
  /** The room that its rows take, below address 0. */
  rows: number;
  /** The work for each lane, in additions. */
  steps: number;
  /** How many random numbers it draws. */
  chances: number;
  /** The names that its `INDEX` operations read, each by its first operand. */
  names: string[];
}

export const ADD = 0;
export const MULTIPLY = 1;
export const INDEX = 2;
export const SUBTRACT = 3;
export const DIVIDE = 4;
export const U = 5;
export const V = 6;
export const CHANCE = 7;
export const LOOK_UP = 8;
/** -1, 0 or 1. Numbers that differ only by rounding are equal. */
export const COMPARE = 9;
export const POW = 10;
export const MOD = 11;
export const MIN = 12;
export const MAX = 13;
export const ATAN2 = 14;
export const SIN = 15;
export const COS = 16;
export const TAN = 17;
export const FLOOR = 18;
export const SQRT = 19;
export const ABS = 20;
export const ROUND = 21;
export const EXP = 22;
export const LOG = 23;
export const LOG10 = 24;
export const SINH = 25;
export const COSH = 26;
export const TANH = 27;
export const ASIN = 28;
export const ACOS = 29;
export const ATAN = 30;
/** x, y or z of a plot's point. Its operand is where that starts in the scope's `point`. */
export const COORDINATE = -1;
/** The names of the operations from POW on. */
export const FUNCTIONS =
  'pow mod min max atan2 sin cos tan floor sqrt abs round exp log log10 sinh cosh tanh asin acos atan'.split(
    ' ',
  );

let shared = new Float64Array(3);

/** Runs one operation on `lanes` lanes. Numbers stay in memory, since passing them would allocate. */
// prettier-ignore
function operate(op: number, to: number, a: number, b: number, zero: number, lanes: number, scope?: Scope) {
  const memory = shared;
  const maskA = a >> 31;
  const maskB = b >> 31;
  to += zero;
  a += zero;
  b += zero;
  let lane = 0;
  // The commonest operations are too cheap to pay for a switch in each lane.
  if (op === ADD) for (; lane < lanes; lane++) memory[to + lane] = memory[a + (lane & maskA)] + memory[b + (lane & maskB)];
  if (op === MULTIPLY) for (; lane < lanes; lane++) memory[to + lane] = memory[a + (lane & maskA)] * memory[b + (lane & maskB)];
  if (op === INDEX) for (; lane < lanes; lane++) memory[to + lane] = scope!.first + lane * scope!.step;
  if (op === COORDINATE) for (const from = memory[a] | 0; lane < lanes; lane++) memory[to + lane] = scope!.point[from + lane];
  for (; lane < lanes; lane++) {
    let x = memory[a + (lane & maskA)];
    const y = memory[b + (lane & maskB)];
    switch (op) {
      case SUBTRACT: x -= y; break;
      case DIVIDE: x /= y; break;
      case U: x = scope!.u[lane]; break;
      case V: x = scope!.v[lane]; break;
      case CHANCE: x = hash(hash(scope!.seed, y), x) / 2 ** 32; break;
      case LOOK_UP: {
        // The cells from b on list addresses. An index that is not a number stays so.
        const address = memory[b + (x | 0)] | 0;
        x = x * 0 + memory[zero + address + (lane & (address >> 31))];
        break;
      }
      case COMPARE: x = x === y || Math.abs(x - y) < 1e-12 * Math.abs(x) ? 0 : Math.sign(x - y); break;
      case POW: x = y === 2 ? x * x : x ** y; break;
      case MOD: x -= y * Math.floor(x / y); break;
      case MIN: x = Math.min(x, y); break;
      case MAX: x = Math.max(x, y); break;
      case ATAN2: x = Math.atan2(x, y); break;
      case SIN: x = Math.sin(x); break;
      case COS: x = Math.cos(x); break;
      case TAN: x = Math.tan(x); break;
      case FLOOR: x = Math.floor(x); break;
      case SQRT: x = Math.sqrt(x); break;
      case ABS: x = Math.abs(x); break;
      case ROUND: x = Math.round(x); break;
      case EXP: x = Math.exp(x); break;
      case LOG: x = Math.log(x); break;
      case LOG10: x = Math.log10(x); break;
      case SINH: x = Math.sinh(x); break;
      case COSH: x = Math.cosh(x); break;
      case TANH: x = Math.tanh(x); break;
      case ASIN: x = Math.asin(x); break;
      case ACOS: x = Math.acos(x); break;
      default: x = Math.atan(x);
    }
    memory[to + lane] = x;
  }
}

/** The result of an operation on constants. */
export function fold(op: number, a: number, b: number): number {
  shared[0] = a;
  shared[1] = b;
  operate(op, 0, 0, 1, 0, 1);
  return shared[0];
}

/** The numbers at some addresses of a program. */
export class Compiled implements Formula {
  length: number;

  constructor(
    readonly bytecode: Bytecode,
    private outputs: number[],
    public uses: number,
  ) {
    this.length = outputs.length;
  }

  get names(): string[] {
    return this.bytecode.names;
  }

  /** Its cells are filled once for each block of lanes. */
  get cost(): number {
    return this.bytecode.steps + (this.bytecode.cells.length >> 6);
  }

  run(scope: Scope, out: Float64Array): number {
    const { outputs, length } = this;
    const { code, cells, rows, names } = this.bytecode;
    // Tags that share a formula of time find its result in the cells.
    if (rows || cells[0] !== scope.t || cells[1] !== scope.n) {
      cells[0] = scope.t;
      cells[1] = scope.n;
      if (shared.length < rows + cells.length) shared = new Float64Array(rows + cells.length + LANES);
      for (let k = 0; k < cells.length; k++) shared[rows + k] = cells[k];
      for (let at = 0; at < code.length; at += 4) {
        const to = code[at + 1];
        if (scope.copies && code[at] === INDEX)
          scope.copies.write(names[code[at + 2]], scope, shared, rows + to);
        else operate(code[at], to, code[at + 2], code[at + 3], rows, to < 0 ? scope.lanes : 1, scope);
        if (to > 0) cells[to] = shared[rows + to];
      }
    }
    const memory = shared;
    const stride = rows && length;
    const end = rows ? scope.lanes * length : length;
    for (let k = 0; k < length; k++) {
      let from = outputs[k];
      if (from < 0) {
        from += rows;
        for (let to = k; to < end; to += length)
          if ((out[to] = memory[from++]) * 0 !== 0) scope.notFinite = true;
      } else {
        const x = cells[from];
        for (let to = k; to < end; to += length) out[to] = x;
        if (x * 0 !== 0) scope.notFinite = true;
      }
    }
    return stride;
  }
}
