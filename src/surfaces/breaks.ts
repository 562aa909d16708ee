import * as op from '../values/machine.js';
import type { Numeric } from '../values/value.js';
import { edgeKey, HALVINGS, placesAlong, type Breaks } from './cuts.js';
import type { Grid } from './grid.js';

const JUMPING = [op.TAN, op.FLOOR, op.ROUND, op.MOD, op.COMPARE, op.LOOK_UP, op.ATAN2, op.LOG, op.LOG10];

/** An edge is looked into where its rise differs from that of its neighbours by this share of theirs. */
const ODD = 0.25;
/** Smaller differences than this share of a value are rounding. */
const NOISE = 1e-9;
/** An edge is whole once what was odd about it has shrunk to this share. */
const [JUMP_LEFT, PEAK_LEFT] = [0.2, 0.05];

/** Whether a formula that has just run can have a pole or a jump from point to point. */
export function mayBreak(value: Numeric): boolean {
  if (!(value instanceof op.Compiled)) return false;
  const { code, cells } = value.bytecode;
  for (let at = 0; at < code.length; at += 4) {
    const [operation, result, , second] = code.slice(at, at + 4);
    const jumps =
      operation === op.DIVIDE
        ? second < 0
        : operation === op.POW
          ? !(cells[second] >= 0)
          : JUMPING.includes(operation);
    if (result < 0 && jumps) return true;
  }
  return false;
}

/** A stretch of an edge in which one coordinate may not be continuous. */
interface Suspect {
  from: number;
  to: number;
  axis: number;
  /** The shares of the edge between which it lies, and the coordinate at each. */
  shares: number[];
  values: number[];
  /** The rise over the whole edge that its neighbours lead one to expect. */
  slope: number;
  /** 1 or -1 for a pole that goes this way on both sides, and 0 for a jump or any other pole. */
  peak: number;
  /** What is odd about it must stay above this. */
  least: number;
}

function suspectsOf({ across, along }: Grid, points: Float64Array): Suspect[] {
  const suspects: Suspect[] = [];
  const inspect = (from: number, step: number, index: number, last: number): void => {
    const to = from + step;
    for (let axis = 0; axis < 3; axis++) {
      const start = points[from * 3 + axis];
      const end = points[to * 3 + axis];
      const rise = end - start;
      const before = (index && start - points[(from - step) * 3 + axis]) || 0;
      const after = (index + 1 < last && points[(to + step) * 3 + axis] - end) || 0;
      const oddness = Math.abs(2 * rise - before - after);
      const isOdd = oddness > ODD * (Math.abs(before) + Math.abs(after)) + NOISE * Math.abs(start);
      const turns = before * after < 0 && rise === rise;
      if (!isOdd && !turns) continue;
      const gentler = Math.min(Math.abs(before), Math.abs(after));
      const slope = turns ? 0 : Math.sign(before) * gentler;
      const add = (peak: number, least: number): void => {
        if (least > NOISE * Math.abs(start))
          suspects.push({ from, to, axis, shares: [0, 1], values: [start, end], slope, peak, least });
      };
      if (isOdd) add(0, JUMP_LEFT * Math.abs(rise - slope));
      if (turns) add(Math.sign(before), PEAK_LEFT * gentler);
    }
  };
  for (let row = 0, vertex = 0; row <= along; row++)
    for (let column = 0; column <= across; column++, vertex++) {
      if (column < across) inspect(vertex, 1, column, across);
      if (row < along) inspect(vertex, across + 1, row, along);
    }
  return suspects;
}

/** Keeps the half of a stretch that is more suspect, and says whether it still is. */
function narrow({ shares, values, slope, peak, least }: Suspect, share: number, value: number): boolean {
  const expected = slope * (share - shares[0]);
  const first = peak ? peak * (value - values[1]) : Math.abs(value - values[0] - expected);
  const second = peak ? peak * (value - values[0]) : Math.abs(values[1] - value - expected);
  const dropped = +(first > second);
  shares[dropped] = share;
  values[dropped] = value;
  return Math.max(first, second) > least;
}

/** The edges of a grid that cross a jump or a pole. What is only steep flattens out as it is halved, and those do not. */
export function findBreaks(
  grid: Grid,
  points: Float64Array,
  parameters: Float64Array,
  pointsAt: (parameters: Float64Array) => Float64Array,
): Breaks {
  const breaks: Breaks = new Map();
  let suspects = suspectsOf(grid, points);
  for (let step = 0; step < HALVINGS && suspects.length; step++) {
    const ends: number[] = [];
    for (const { from, to } of suspects) ends.push(from, to);
    const middles = suspects.map(({ shares }) => (shares[0] + shares[1]) / 2);
    const found = pointsAt(placesAlong(parameters, 2, ends, middles));
    suspects = suspects.filter((suspect, k) => {
      const value = found[k * 3 + suspect.axis];
      if (Number.isFinite(value)) return narrow(suspect, middles[k], value);
      breaks.set(edgeKey(suspect.from, suspect.to), [middles[k], middles[k]]);
    });
  }
  for (const { from, to, shares } of suspects) breaks.set(edgeKey(from, to), shares);
  return breaks;
}
