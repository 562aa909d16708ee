import type { Totals } from '../scene/limits.js';
import { stepsOf } from '../values/value.js';
import type { PlotSpec } from './spec.js';
import { TUBE_SIDES } from './tube.js';

/** What a moving point takes in each frame apart from its formulas, mostly for its normal. */
const STEPS_PER_MOVING_POINT = 16;
/** What a sample of an implicit surface takes apart from its formula. */
const STEPS_PER_SAMPLE = 2;
/** The vertices of an implicit surface for each square of one side: about those of a ball that fills the box. */
const LAYERS = 5;

/** What a plot adds to a scene's totals. An implicit surface is held to them again as it is made. */
export function costOf(spec: PlotSpec): Pick<Totals, 'vertices' | 'steps' | 'triangles' | 'lines'> {
  const { across, along, point, relations, where, color, radius, moves } = spec;
  const sheets = point ? 0 : relations[0].factors.length;
  const points = point ? (across + 1) * (along + 1) : sheets * LAYERS * across ** 2;
  const formulas = [point ?? relations[0].slopes, relations[1]?.field, where, color];
  const each = formulas.reduce(
    (sum: number, value) => sum + stepsOf(value),
    moves ? STEPS_PER_MOVING_POINT : 0,
  );
  const samples =
    sheets && sheets * (across + 1) ** 3 * (stepsOf(relations[0].fieldOnRow) + STEPS_PER_SAMPLE);
  return {
    vertices: points + (radius ? across * TUBE_SIDES : 0),
    steps: points * each + samples,
    triangles: point && !spec.isCurve ? 2 * across * along : 0,
    lines: along || radius ? 0 : across,
  };
}
