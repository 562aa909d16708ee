import type { HandleNode } from '../elements/tags/handle.js';
import { clamp } from '../math/vectors.js';
import { AxesNode } from '../scene/axes-node.js';
import { numbers } from '../scene/read.js';

export const AXIS_NAMES = [...'xyz'];
export const ALL_AXES = [0, 1, 2];

/** Without the dust that sums of decimals leave, or the sign of a zero. */
export const tidy = (value: number): number => +value.toPrecision(14) + 0;

/** What a handle's attributes let it do now. Axes are numbered from 0. */
export class Freedom {
  /** Those that the reader may change. */
  readonly axes: number[];
  readonly min: number[];
  readonly max: number[];
  /** 0 along an axis that has none. */
  readonly steps: number[];
  private readonly origins: number[];

  /** In `<gl-axes>`, `within` says which of their ranges bound it too: all, or only those that the author gave. */
  constructor(node: HandleNode, within: 'shownRanges' | 'ranges') {
    const along = node.values.along?.join('') || 'xyz';
    const axes = (this.axes = ALL_AXES.filter((axis) => along.includes(AXIS_NAMES[axis])));
    const byAxis = (name: 'min' | 'max' | 'step'): (number | undefined)[] => {
      const given = numbers(node, name) ?? [];
      // Fewer than three numbers are for the axes that it moves along.
      return ALL_AXES.map((axis) =>
        given.length > 2 ? given[axis] : given[Math.min(axes.indexOf(axis), given.length > 1 ? 2 : 0)],
      );
    };
    const [min, max, steps] = [byAxis('min'), byAxis('max'), byAxis('step')];
    const ranges = node.parent instanceof AxesNode ? node.parent[within] : [];
    const endsOf = (axis: number): number[] => (axes.includes(axis) && ranges[axis]) || [-Infinity, Infinity];
    this.min = ALL_AXES.map((axis) => Math.max(min[axis] ?? -Infinity, endsOf(axis)[0]));
    this.max = ALL_AXES.map((axis) => Math.min(max[axis] ?? Infinity, endsOf(axis)[1]));
    this.steps = ALL_AXES.map((axis) => steps[axis] ?? 0);
    this.origins = ALL_AXES.map((axis) => min[axis] ?? 0);
  }

  bound(point: number[]): number[] {
    return point.map((part, axis) => clamp(part, this.min[axis], this.max[axis]));
  }

  /** Whether a point that was worked out from a mesh's 32-bit vertices is within the bounds. */
  holds(point: number[], axes = ALL_AXES): boolean {
    const bounded = this.bound(point);
    return axes.every((axis) => Math.abs(bounded[axis] - point[axis]) <= 1e-6 * (1 + Math.abs(point[axis])));
  }

  /** The nearest step within the bounds. `grain` serves where there are no steps. */
  snap(value: number, axis: number, grain: number): number {
    const [min, max, step] = [this.min[axis], this.max[axis], this.steps[axis]];
    if (!(step > 0)) return clamp(tidy(Math.round(value / grain) * grain), min, max);
    const origin = this.origins[axis];
    const first = Math.ceil(tidy((min - origin) / step));
    const last = Math.floor(tidy((max - origin) / step));
    const count = clamp(Math.round((value - origin) / step), first, last);
    // The sum is as exact as its larger term, not as its own size.
    return +(origin + count * step).toFixed(clamp(9 - Math.floor(Math.log10(step)), 0, 100)) + 0;
  }
}
