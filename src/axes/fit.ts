import { tagOf } from '../elements/element.js';
import { emptyBox, growBox, type Box } from '../math/bounds.js';
import { transformPoint } from '../math/matrices.js';
import { axesOf, type AxesNode } from '../scene/axes-node.js';
import { REDRAW } from '../scene/dirty.js';
import { sampleMotion } from '../scene/framing.js';
import type { SceneNode } from '../scene/node.js';
import type { TransformNode } from '../scene/nodes.js';
import { worldMatrix } from '../scene/transform.js';
import { isInside } from './clip.js';
import { cubeOf } from './cube.js';
import { Survey } from './extent.js';
import { roundRange } from './ticks.js';

/** What happens in this many seconds is always held. */
const OPENING = 8;
/** A motion that later spreads to this many times as much has run away, and is let go. */
const RUNAWAY = 4;
/** Instances are placed in 32 bits, so lengths below this share of the numbers involved are noise. */
const NOISE = 1e-6;
/** After a range has shrunk by this factor, it is measured again in its new, finer mapping. */
const MUCH_FINER = 50;
const MAX_ROUNDS = 4;

const upward = (node?: SceneNode): SceneNode[] => (node ? [node, ...upward(node.parent)] : []);

export const isHandle = (node: SceneNode): boolean => tagOf(node)?.localName === 'gl-handle';

const isOnMesh = (handle: SceneNode): boolean => !!Reflect.get(handle.values, 'on');

const lengthOf = (box: Box, axis: number): number => box[axis + 3] - box[axis];

const union = (a: Box, b: Box): Box => a.map((side, k) => (k < 3 ? Math.min : Math.max)(side, b[k]));

/** Fits the ranges that were left out. Time alone never changes them, since they hold the whole of a motion. */
export class Fitter {
  /** Of the meshes that move. It takes many updates to find, so it is kept while they stay as they are. */
  private swept = emptyBox();
  private sweptMeshes = new WeakSet<SceneNode>();

  constructor(private readonly axes: AxesNode) {}

  /** Brings the ranges up to date after some nodes have changed or, with none given, anything may have. */
  fit(edited?: SceneNode[]): void {
    const { axes } = this;
    if (axes.ranges.every(Boolean)) return;
    const handles = this.handles.map(({ values }) => Reflect.get(values, 'name'));
    const isLed = (node: SceneNode): boolean =>
      handles.length > 0 &&
      upward(node).some((each) =>
        [...(tagOf(each)?.markup.inputNames?.values() ?? [])].flat().some((name) => handles.includes(name)),
      );
    // Axes that changed under a handle would pull it from the reader's hand.
    if (
      edited?.every((node) => isHandle(node) || isLed(node)) &&
      this.freePoints.every((point) => isInside(axes, point))
    )
      return;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      axes.scene!.update();
      const before = axes.shownRanges;
      const hasNewMotion = edited?.some((node) => this.moves(node) || this.sweptMeshes.has(node)) ?? true;
      const fitted = this.measure(isLed, round > 0 || hasNewMotion);
      if (`${fitted}` === `${axes.fitted}`) return;
      axes.fitted = fitted;
      axes.markDirty(REDRAW);
      const shrinkages = axes.shownRanges.map(
        ([low, high], k) => (before[k][1] - before[k][0]) / (high - low),
      );
      if (Math.max(...shrinkages) < MUCH_FINER) return;
    }
  }

  private get handles(): SceneNode[] {
    return [...this.axes.scene!.nodes].filter(isHandle);
  }

  /** The places in the world of its handles that are on no mesh. One that was cut off could not be reached. */
  private get freePoints(): number[][] {
    return this.handles
      .filter((node) => axesOf(node) === this.axes && node.shown && !isOnMesh(node))
      .map((node) => [...worldMatrix(node as TransformNode).subarray(12, 15)]);
  }

  private moves(node: SceneNode): boolean {
    const chain = upward(node);
    return chain.slice(0, chain.indexOf(this.axes) + 1).some(({ timed }) => timed);
  }

  private measure(isLed: (node: SceneNode) => boolean, sweeps: boolean): number[][] {
    const survey = new Survey(this.axes);
    const [still, led] = [emptyBox(), emptyBox()];
    const isSwept = (node: SceneNode): boolean => this.moves(node) && !isLed(node);
    for (const range of survey.members)
      if (!isSwept(range.mesh)) survey.grow(isLed(range.mesh) ? led : still, range);
    if (sweeps) this.swept = this.sweep(survey, isSwept);
    const { ranges, toWorld, worldToData } = cubeOf(this.axes);
    const points = emptyBox();
    for (const point of this.freePoints) growBox(points, transformPoint(worldToData, point), 0);
    const own = union(still, this.swept);
    // A handle on a mesh moves after the fit, so what follows it is not in place yet.
    const isRidden = this.handles.some(isOnMesh);
    const offset = Math.hypot(...toWorld.subarray(12, 15)) / Math.hypot(...toWorld.subarray(0, 3));
    return ranges.map(([from, to], k) => {
      const isLong = (box: Box): boolean => {
        const farthest = Math.max(...[k, k + 3].map((side) => Math.abs(box[side] - (from + to) / 2)));
        return lengthOf(box, k) > NOISE * (farthest + (offset || 0) * (to - from));
      };
      // What follows a handle counts only where nothing else gives the axis a length.
      const box = union(points, isLong(own) || (isRidden && own[k] < Infinity) ? own : union(own, led));
      if (isLong(box)) return roundRange(box[k], box[k + 3]);
      const level = Math.abs(box[k]) > NOISE * (to - from) * (1 + (offset || 0)) ? +box[k].toPrecision(6) : 0;
      return isFinite(level) ? roundRange(level, level) : [-1, 1];
    });
  }

  private sweep(survey: Survey, isSwept: (node: SceneNode) => boolean): Box {
    const scene = this.axes.scene!;
    const [opening, later] = [emptyBox(), emptyBox()];
    const measureInto = (box: Box): void => {
      for (const range of survey.members) if (isSwept(range.mesh)) survey.grow(box, range);
    };
    const meshes = survey.members.map(({ mesh }) => mesh).filter(isSwept);
    this.sweptMeshes = new WeakSet(meshes);
    if (!meshes.length) return opening;
    // The present vertices show where the poles are.
    measureInto(emptyBox());
    sampleMotion(scene, true, (moment) => measureInto(moment > OPENING ? later : opening));
    const whole = union(opening, later);
    return whole.map((side, k) => {
      const length = lengthOf(opening, k % 3);
      return length > 0 && lengthOf(whole, k % 3) > RUNAWAY * length ? opening[k] : side;
    });
  }
}
