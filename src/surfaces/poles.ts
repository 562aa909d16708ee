import { boundsOf, type Bounds } from '../math/bounds.js';
import { longestSide, POLE_HEIGHT, POLE_ROOM, quantileBox, TAIL } from '../math/quantiles.js';
import { clamp } from '../math/vectors.js';
import { memo } from '../scene/memo.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Grid } from './grid.js';
import type { PlotGeometry } from './plot-geometry.js';
import { rangesOf } from './spec.js';

/** The bulk is measured on a grid of its own, so that `segments` does not change it. It is odd, to miss a pole at 0. */
const SURVEY_SEGMENTS = 23;
/** A peak is climbed in so many steps, each on a finer grid around the last summit. */
const CLIMB_STEPS = 6;
const CLIMB_SEGMENTS = 8;

const known = memo<Bounds>();

/** Points on a grid over ranges of `u` and `v`. */
interface Patch {
  grid: Grid;
  ranges: number[][];
  points: ArrayLike<number>;
}

const patchOf = (mesh: MeshNode, plot: PlotGeometry, grid: Grid, ranges: number[][]): Patch => ({
  grid,
  ranges,
  points: plot.survey(mesh, grid, ranges),
});

/** How far a plot goes along an axis, or with `sign` -1 against it, between the points near a patch's farthest. */
function climb(mesh: MeshNode, plot: PlotGeometry, patch: Patch, axis: number, sign: number): number {
  const whole = patch.ranges.map((range) => [Math.min(...range), Math.max(...range)]);
  const finer = { across: CLIMB_SEGMENTS, along: patch.grid.along && CLIMB_SEGMENTS };
  let height = -Infinity;
  for (let step = 0; step < CLIMB_STEPS; step++) {
    const { points, grid, ranges } = patch;
    let [summit, most] = [0, -Infinity];
    for (let at = axis; at < points.length; at += 3)
      if (points[at] * sign > most && isFinite(points[at]))
        [summit, most] = [(at - axis) / 3, points[at] * sign];
    height = Math.max(height, most);
    const cell = [summit % (grid.across + 1), Math.floor(summit / (grid.across + 1))];
    const around = [grid.across, grid.along || 1].map((segments, k) => {
      const [from, to] = ranges[k];
      return [-1, 1].map((way) =>
        clamp(from + ((to - from) * (cell[k] + way)) / segments, whole[k][0], whole[k][1]),
      );
    });
    patch = patchOf(mesh, plot, finer, around);
  }
  return height;
}

function measure(mesh: MeshNode, plot: PlotGeometry): Bounds {
  const { spec, geometry } = plot;
  const { bounds } = geometry;
  if (!spec.point || spec.relations.length > 1) return bounds;
  const ranges = rangesOf(mesh, spec);
  const grid = spec.along
    ? { across: SURVEY_SEGMENTS, along: SURVEY_SEGMENTS }
    : { across: SURVEY_SEGMENTS ** 2, along: 0 };
  const survey = patchOf(mesh, plot, grid, ranges);
  const bulk = quantileBox(survey.points, TAIL);
  const size = longestSide(bulk);
  if (!(size > 0)) return bounds;
  const onGrid = geometry.positions.subarray(0, 3 * (spec.across + 1) * (spec.along + 1));
  // While a camera tries out other times, the vertices of a plot that moves are left as they were.
  const start = spec.moves || spec.radius ? survey : { grid: spec, ranges, points: onGrid };
  const sides = [...bounds.min, ...bounds.max];
  const cut = sides.map((side, k) => {
    const sign = k < 3 ? -1 : 1;
    const beyond = (reach: number): number => (reach - bulk[k] * sign) / size;
    const rise = beyond(side * sign);
    const isPole =
      rise > POLE_HEIGHT || (rise > POLE_ROOM && beyond(climb(mesh, plot, start, k % 3, sign)) > POLE_HEIGHT);
    return isPole ? bulk[k] + sign * size * POLE_ROOM : side;
  });
  return cut.every((side, k) => side === sides[k]) ? bounds : boundsOf(cut);
}

/** A plot's bounds, cut off a little way up each pole. A peak that has a top is kept whole. */
export const withoutPoles = (mesh: MeshNode, plot: PlotGeometry): Bounds =>
  known(plot, [plot.geometry.bounds], () => measure(mesh, plot));
