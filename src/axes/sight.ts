import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { inverse } from '../math/inverse.js';
import { product, type Matrix } from '../math/matrices.js';
import { AXES, clamp } from '../math/vectors.js';
import type { Categories } from './categories.js';
import { placeOf, type Cube } from './cube.js';
import { MOST_PARTS, namedTicks, ticksOf, type Tick } from './ticks.js';

/** Ticks are at least about this many CSS pixels apart. */
const TICK_SPACING = 26;
/** An axis that is shorter than this in the picture points at the reader, and has no room for numbers. */
const LEAST_LENGTH = 20;

/** One of the three numbered lines, in cube space. */
export interface Ruler {
  axis: number;
  /** Any point on it. */
  through: number[];
  /** The way that its tick marks point. */
  outward: number[];
}

export const withPart = (point: number[], axis: number, part: number): number[] =>
  point.map((old, k) => (k === axis ? part : old));

const ORIGIN = [0, 0, 0];

/** How a cube is seen in one picture. Places there are CSS pixels from the top left. */
export class Sight {
  readonly ticks: Tick[][];
  private readonly toClip: Matrix;
  /** The eye in cube space, with a w of 0 where it is infinitely far. */
  private readonly viewer: number[];

  constructor(
    readonly cube: Pick<Cube, 'toWorld' | 'ranges'>,
    viewProjection: Matrix,
    readonly size: number[],
    readonly categories: Categories = [],
  ) {
    this.toClip = product(viewProjection, cube.toWorld);
    const fromClip = inverse(this.toClip);
    this.viewer = fromClip ? (transformMat4([], [0, 0, -1, 0], fromClip) as number[]) : [0, 0, 0, 1];
    // This stays the same while the cube turns, so that an orbit keeps the grid.
    const side = Math.hypot(...AXES.flatMap((axis) => this.heading(ORIGIN, axis))) / Math.SQRT2;
    const parts = clamp(Math.floor(side / TICK_SPACING) || 0, 2, MOST_PARTS);
    this.ticks = cube.ranges.map((range, axis) =>
      categories[axis] ? namedTicks(range, categories[axis]) : ticksOf(range, parts),
    );
  }

  /** A point behind the eye gives NaN. */
  project(point: number[]): number[] {
    const [x, y, , w] = transformMat4([], [...point, 1], this.toClip) as number[];
    return w > 0 ? [((1 + x / w) * this.size[0]) / 2, ((1 - y / w) * this.size[1]) / 2] : [NaN, NaN];
  }

  /** How a point moves in the picture for each unit that it goes one way. */
  heading(point: number[], way: number[]): number[] {
    const [from, to] = [0, 0.01].map((step) => this.project(point.map((part, k) => part + way[k] * step)));
    return to.map((part, k) => (part - from[k]) * 100);
  }

  /** Whether the side of the cube at -0.5 or 0.5 of an axis is seen from inside. */
  isWall(axis: number, side: number): boolean {
    const { viewer } = this;
    return Math.sign(side) * viewer[axis] - viewer[3] / 2 < 1e-9 * Math.hypot(...viewer);
  }

  /** The edges along an axis that lie on the cube's outline. */
  outlineAlong(axis: number): Ruler[] {
    const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
    return [-0.5, 0.5].flatMap((s) =>
      [-0.5, 0.5].flatMap((t) => {
        if (this.isWall(a, s) === this.isWall(b, t)) return [];
        // The ticks carry on the lines of the wall.
        const outward = this.isWall(a, s) ? withPart(ORIGIN, b, 2 * t) : withPart(ORIGIN, a, 2 * s);
        return { axis, through: withPart(withPart(ORIGIN, a, s), b, t), outward };
      }),
    );
  }

  /** For each axis, an edge on the cube's outline: at the left for z, and below for the others. */
  get rulers(): Ruler[] {
    return [0, 1, 2].flatMap((axis) => {
      const outline = this.outlineAlong(axis).map((ruler) => {
        const { through } = ruler;
        const [x, y] = this.project(through);
        const [right, down] = this.heading(through, AXES[axis]).map(Math.abs);
        const isUpright = axis === 2 ? down > right / 2 : down > right * 20;
        return { ...ruler, score: isUpright ? -x : y - (axis < 2 ? through[2] * 1e-3 : 0) };
      });
      // Numbers on the floor belong to it, even where an edge at the top lies as low in the picture.
      const onFloor = outline.filter(({ through }) => axis < 2 && this.isWall(2, through[2]));
      const choice = onFloor.length === 1 ? onFloor : outline.sort((p, q) => q.score - p.score);
      return choice.slice(0, 1);
    });
  }

  /** Those of them that have room for numbers. */
  get edges(): Ruler[] {
    return this.rulers.filter((ruler) => this.hasRoom(ruler));
  }

  /** The lines through the origin, or as near to it as the ranges reach. */
  get cross(): Ruler[] {
    const through = this.cube.ranges.map((range) => clamp(placeOf(0, range), -0.5, 0.5));
    return [0, 1, 2].map((axis) => {
      const [x, y] = this.heading(through, AXES[axis]);
      // Of the four ways across it, the one that shows best, and points down or to the left.
      const ways = AXES.flatMap((way, k) => (k === axis ? [] : [way, way.map((part) => -part)]));
      const sign = Math.abs(y) > 2 * Math.abs(x) ? Math.sign(y) : Math.sign(x);
      const scores = ways.map((way) => {
        const [right, down] = this.heading(through, way);
        return (down * x - right * y) * sign;
      });
      return { axis, through, outward: ways[scores.indexOf(Math.max(...scores))] ?? ways[0] };
    });
  }

  hasRoom({ axis, through }: Ruler): boolean {
    return Math.hypot(...this.heading(withPart(through, axis, 0), AXES[axis])) > LEAST_LENGTH;
  }

  /** The point of a ruler at one of its ticks. */
  pointAt({ axis, through }: Pick<Ruler, 'axis' | 'through'>, { value }: Tick): number[] {
    return withPart(through, axis, placeOf(value, this.cube.ranges[axis]));
  }
}
