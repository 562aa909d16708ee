import { TRIANGLE_STRIP, type Geometry } from '../geometry/geometry.js';
import { boundsOf } from '../math/bounds.js';
import { product, transformPoint } from '../math/matrices.js';
import { addScaled, AXES } from '../math/vectors.js';
import { Pen, type Style } from '../sketch/pen.js';
import { withPart, type Ruler, type Sight } from './sight.js';

// Middle greys, which show on white, on black and on paper.
const WALL: Style = { color: [0.5, 0.53, 0.6, 0.08] };
const GRID: Style = { color: [0.5, 0.52, 0.56, 0.3], width: 1 };
const RULER: Style = { color: [0.48, 0.5, 0.54], width: 1.25 };
const ARROW: Style = { color: [0.46, 0.48, 0.52], width: 1.5 };

/** In cube space: the length of a tick mark, and where an arrow of a cross ends. */
export const TICK_LENGTH = 0.018;
export const ARROW_TIP = 0.61;
const HEAD_LENGTH = 0.045;
/** Walls stand this far behind the cube's sides, so that they leave a mesh on a side alone. */
const WALL_GAP = 1.004;

const corners = new Float32Array([-0.5, -0.5, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0]);
const SQUARE: Geometry = { mode: TRIANGLE_STRIP, positions: corners, bounds: boundsOf(corners) };

const endsOf = (through: number[], axis: number): number[][] =>
  [-0.5, 0.5].map((end) => withPart(through, axis, end));

/** The walls and lines of some axes. */
export function drawLines(sight: Sight, rulers: Ruler[], isBox: boolean): Pen {
  const pen = new Pen();
  const { toWorld } = sight.cube;
  const inWorld = (point: number[]): number[] => transformPoint(toWorld, point);
  const line = (points: number[][], style: Style): void => pen.line(points.map(inWorld), style);

  const drawWall = (axis: number, side: number): void => {
    const middle = withPart([0, 0, 0], axis, side * WALL_GAP);
    const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
    pen.shape(SQUARE, product(toWorld, [...AXES[a], 0, ...AXES[b], 0, ...AXES[axis], 0, ...middle, 1]), WALL);
    for (const [across, along] of [
      [a, b],
      [b, a],
    ]) {
      const points = sight.ticks[across].map((tick) =>
        sight.pointAt({ axis: across, through: middle }, tick),
      );
      const inner = points.filter((point) => Math.abs(point[across]) < 0.495);
      // Where two walls meet, one of them draws the edge.
      const rims = endsOf(middle, across).filter(
        (end) => across > axis || !sight.isWall(across, end[across]),
      );
      for (const point of [...inner, ...rims]) line(endsOf(point, along), GRID);
    }
  };

  for (let axis = 0; isBox && axis < 3; axis++)
    for (const side of [-0.5, 0.5]) if (sight.isWall(axis, side)) drawWall(axis, side);
  for (const ruler of rulers) {
    const { axis, through, outward } = ruler;
    const [start, end] = endsOf(through, axis);
    if (isBox) line([start, end], RULER);
    else {
      const tip = withPart(through, axis, ARROW_TIP);
      pen.arrow(inWorld(start), inWorld(tip), HEAD_LENGTH / (ARROW_TIP + 0.5), ARROW);
    }
    const reaches = isBox ? [0, TICK_LENGTH] : [-TICK_LENGTH / 2, TICK_LENGTH / 2];
    for (const tick of sight.ticks[axis])
      line(
        reaches.map((reach) => addScaled(sight.pointAt(ruler, tick), outward, reach)),
        isBox ? RULER : ARROW,
      );
  }
  return pen;
}
