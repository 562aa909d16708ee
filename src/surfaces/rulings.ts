import { LINES, type Geometry } from '../geometry/geometry.js';
import { POLE_HEIGHT, quantileBox, TAIL } from '../math/quantiles.js';
import { roundStep } from '../math/round-step.js';
import { checkRoom } from '../scene/limits.js';
import type { MeshNode } from '../scene/nodes.js';
import { placesAlong } from './cuts.js';
import { levelLines } from './levels.js';
import type { Shape } from './shape.js';
import { rangesOf, type PlotSpec } from './spec.js';

/** The most parts into which lines cut a range. */
const PARTS = 20;
/** The parts of each range of a `surface`, whose usual segments they divide. */
const SHARES = 16;
/** What share of the surface's colour each kind of line has. */
const SHADE = { grid: 0.6, contours: 0.3 };
/** Keeps rounding from drawing a ragged line along a border or a plateau that lies on a level. */
const NUDGE = 1e-6;

/** Lines at equal steps of one of each vertex's `size` numbers. */
interface Family {
  list: ArrayLike<number>;
  size: number;
  part: number;
  range: number[];
  step: number;
}

const atRoundSteps = (list: ArrayLike<number>, size: number, part: number, range: number[]): Family => ({
  list,
  size,
  part,
  range,
  step: roundStep((range[1] - range[0]) / PARTS),
});

/** A `surface` has lines at equal shares of its parameters, and an equation at round coordinates. */
function gridOf(mesh: MeshNode, spec: PlotSpec, { positions, parameters, uvs }: Shape): Family[] {
  if (!spec.point) return spec.box.map((range, axis) => atRoundSteps(positions, 3, axis, range));
  if (spec.relations.length)
    return rangesOf(mesh, spec).map((range, k) => atRoundSteps(parameters!, 2, k, range));
  // The last line is the seam of a closed surface.
  return [0, 1].map((part) => ({ list: uvs!, size: 2, part, range: [0, 1 + 1 / SHARES], step: 1 / SHARES }));
}

/** Outside axes, a pole or a narrow peak does not spread the levels so far that the rest has none. */
function contoursOf({ upAxis, shownRanges }: PlotSpec, { positions }: Shape): Family {
  if (shownRanges) return atRoundSteps(positions, 3, upAxis, shownRanges[upAxis]);
  const [[least, most], [low, high]] = [0, TAIL].map((share) => {
    const box = quantileBox(positions, share);
    return [box[upAxis], box[upAxis + 3]];
  });
  const room = (high - low) * POLE_HEIGHT || Infinity;
  const isPole = [low - least > room, most - high > room];
  const range = [isPole[0] ? 2 * low - high : least, isPole[1] ? 2 * high - low : most];
  return atRoundSteps(positions, 3, upAxis, range);
}

/** The grid lines and contours that a mesh shows, on the triangles of its surface and in a darker shade of those. */
export function rulingsOf(
  mesh: MeshNode,
  spec: PlotSpec,
  shape: Shape,
  surface: Geometry,
): Geometry | undefined {
  const { totals } = mesh.scene!.batches;
  const [ends, shares, shades]: number[][] = [[], [], []];
  for (const kind of spec.lines)
    for (const { list, size, part, range, step } of kind === 'grid'
      ? gridOf(mesh, spec, shape)
      : [contoursOf(spec, shape)]) {
      const values = new Float64Array(list.length / size);
      for (let k = 0; k < values.length; k++) values[k] = list[k * size + part] / step + NUDGE;
      const [first, last] = [Math.floor(range[0] / step + NUDGE) + 1, Math.ceil(range[1] / step - NUDGE) - 1];
      // A ribbon has four vertices for each segment.
      const lines = levelLines(shape.indices, values, first, last, (count) =>
        checkRoom(totals, { vertices: 4 * count }),
      );
      lines.shares.forEach((share, k) => {
        ends.push(lines.ends[2 * k], lines.ends[2 * k + 1]);
        shares.push(share);
        shades.push(SHADE[kind]);
      });
    }
  if (!shares.length) return;
  const colors = new Float32Array(shares.length * 4).fill(1);
  if (surface.colors) colors.set(placesAlong(surface.colors, 4, ends, shares));
  for (let at = 0; at < colors.length; at++) if (at % 4 < 3) colors[at] *= shades[at >> 2];
  return {
    mode: LINES,
    positions: new Float32Array(placesAlong(surface.positions, 3, ends, shares)),
    colors,
    transparent: surface.transparent,
    bounds: surface.bounds,
  };
}
