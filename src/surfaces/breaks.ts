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

/** Adds the suspects among the edges of one grid line, which has a vertex at every `step` from `first`. */
function inspect(
  suspects: Suspect[],
  points: Float64Array,
  axis: number,
  first: number,
  step: number,
  edges: number,
): void {
  let before = 0;
  let start = points[first * 3 + axis];
  let end = points[(first + step) * 3 + axis];
  for (let edge = 1, from = first; edge <= edges; edge++, from += step) {
    const next = edge < edges ? points[(from + 2 * step) * 3 + axis] : end;
    const rise = end - start;
    const after = next - end || 0;
    const noise = NOISE * Math.abs(start);
    const isOdd = Math.abs(2 * rise - before - after) > ODD * (Math.abs(before) + Math.abs(after)) + noise;
    const turns = before * after < 0;
    if (isOdd || turns) {
      const gentler = Math.min(Math.abs(before), Math.abs(after));
      const slope = turns ? 0 : Math.sign(before) * gentler;
      for (let kind = isOdd ? 0 : 1; kind <= +turns; kind++) {
        const least = kind ? PEAK_LEFT * gentler : JUMP_LEFT * Math.abs(rise - slope);
        const peak = kind * Math.sign(before);
        if (least > noise && Number.isFinite(rise))
          suspects.push({
            from,
            to: from + step,
            axis,
            shares: [0, 1],
            values: [start, end],
            slope,
            peak,
            least,
          });
      }
    }
    before = rise || 0;
    start = end;
    end = next;
  }
}

function suspectsOf({ across, along }: Grid, points: Float64Array, axes: number[]): Suspect[] {
  const suspects: Suspect[] = [];
  for (const axis of axes) {
    for (let row = 0; row <= along; row++) inspect(suspects, points, axis, row * (across + 1), 1, across);
    for (let column = 0; along && column <= across; column++)
      inspect(suspects, points, axis, column, across + 1, along);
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
  axes: number[],
  pointsAt: (parameters: Float64Array) => Float64Array,
): Breaks {
  const breaks: Breaks = new Map();
  let suspects = suspectsOf(grid, points, axes);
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
