import { transformPoint } from '../math/matrices.js';
import { normalized, planeBefore } from '../math/plane-cuts.js';
import { AXES } from '../math/vectors.js';
import type { AxesNode } from '../scene/axes-node.js';
import type { Clip, CubeCutter, Region } from '../scene/clip.js';
import { idOf, shared } from '../scene/identity.js';
import { memo } from '../scene/memo.js';
import { cubeOf } from './cube.js';

/** What lies on a side of the cube must not be lost to rounding. */
export const SLACK = 1e-3;

/** What of a mesh has a place in the data: all of it, its y axis, or its origin. The rest goes with that. */
export type Form = 'body' | 'rod' | 'marker';

const ANCHORS: Partial<Record<Form, number[]>> = { rod: [0, 1, 0], marker: [0, 0, 0] };

export const isInside = (axes: AxesNode, point: ArrayLike<number>, reach = 0.5 + SLACK): boolean =>
  transformPoint(cubeOf(axes).fromWorld, point).every((part) => Math.abs(part) <= reach);

const knownRegions = memo<Region[]>();

export class CubeSides implements CubeCutter {
  readonly anchor?: number[];

  constructor(
    readonly axes: AxesNode,
    readonly form: Form,
    /** How far a tube's skin lies from its curve, in cube space. */
    readonly margin: number,
  ) {
    this.anchor = ANCHORS[form];
  }

  get regions(): Region[] {
    const { fromWorld } = cubeOf(this.axes);
    const beyond = (axis: number[], sign: number): Region => [
      normalized(planeBefore([...axis.map((part) => part * sign), -0.5 - SLACK - this.margin], fromWorld)),
    ];
    return knownRegions(this, [fromWorld], () => AXES.flatMap((axis) => [beyond(axis, -1), beyond(axis, 1)]));
  }
}

export const clipFor = (axes: AxesNode, form: Form, margin: number): Clip =>
  shared(`clip ${idOf(axes)} ${form} ${margin}`, () => ({ cube: new CubeSides(axes, form, margin) }));
