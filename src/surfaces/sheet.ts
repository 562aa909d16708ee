import { boundsOf } from '../math/bounds.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Numeric } from '../values/value.js';
import { findBreaks, mayBreak } from './breaks.js';
import { likelyCorners } from './corners.js';
import { Cuts, type Breaks } from './cuts.js';
import { gridIndices, gridParameters, gridUvs, type Grid } from './grid.js';
import { gridNormals } from './normals.js';
import { mendRimNormals } from './rim-normals.js';
import { keepWhere, sample, sampleInto } from './sampling.js';
import { gather, isFiniteAt, joined, type Shape } from './shape.js';

/** A pole is followed this share of the plot's size beyond its furthest sample, and ends level there. */
const POLE_REACH = 0.25;
/** A sample so many times further out than most has hit a pole but for rounding, as tan(pi/2) does. */
const ON_POLE = 1e10;
const TYPICAL_SAMPLES = 63;

/** A point as a formula of u and v, over their ranges. */
export interface Chart {
  /** The attribute that it comes from. */
  name: string;
  point: Numeric;
  ranges: number[][];
  /** The coordinates that are more than `u` or `v` alone. */
  axes: number[];
  where?: Numeric;
}

const samplerOf =
  (mesh: MeshNode, { name, point }: Chart) =>
  (parameters: Float64Array): Float64Array =>
    sample(mesh, name, point, { parameters });

/** To a left-handed camera, the cross product points out of the back face. */
const signOf = ({ scene }: MeshNode): number => (scene!.leftHanded ? -1 : 1);

function dropPoleHits(points: Float64Array): void {
  const sizeAt = (at: number): number =>
    Math.abs(points[at]) + Math.abs(points[at + 1]) + Math.abs(points[at + 2]);
  const sizes = Float64Array.from({ length: TYPICAL_SAMPLES }, (_, k) =>
    sizeAt(3 * Math.floor(((k * 0.618034) % 1) * (points.length / 3))),
  ).filter((size) => size > 0 && size < Infinity);
  const most = sizes.sort()[sizes.length >> 1] * ON_POLE;
  for (let at = 0; at < points.length; at += 3)
    if (sizeAt(at) > most || sizeAt(at) === Infinity) points.fill(NaN, at, at + 3);
}

/** The least x y z and the greatest that a rim may have. */
function reachOf(points: Float64Array): number[][] {
  const { min, max } = boundsOf(points);
  const room = POLE_REACH * Math.max(...max.map((most, k) => most - min[k]));
  return [min.map((least) => least - room), max.map((most) => most + room)];
}

const sidesPassed = (reach: number[][], points: Float64Array): boolean[] =>
  reach
    .flat()
    .map((side, k) => points.some((part, at) => at % 3 === k % 3 && (k < 3 ? part < side : part > side)));

/** A surface or curve over a grid of u and v, cut cleanly where it ends, jumps or has a pole. */
export class Sheet {
  /** With nothing cut. It is rewritten in place. */
  private readonly whole: Shape & { uvs: Float32Array };
  private readonly kept: Uint8Array;
  private intact?: Uint32Array;
  private sampledRanges?: string;

  constructor(readonly grid: Grid) {
    const count = (grid.across + 1) * (grid.along + 1);
    this.kept = new Uint8Array(count);
    this.whole = {
      positions: new Float64Array(count * 3),
      normals: grid.along ? new Float32Array(count * 3) : undefined,
      uvs: gridUvs(grid),
      indices: gridIndices(grid),
    };
  }

  /** It holds until the next call. */
  shapeOf(mesh: MeshNode, chart: Chart): Shape {
    const { grid, whole, kept } = this;
    const { name, point, ranges, axes, where } = chart;
    const { positions, normals } = whole;
    if (this.sampledRanges !== `${ranges}`) whole.parameters = gridParameters(grid, ranges);
    this.sampledRanges = `${ranges}`;
    const parameters = whole.parameters!;

    sampleInto(positions, mesh, name, point, { parameters });
    const isRisky = mayBreak(point);
    if (isRisky) dropPoleHits(positions);
    if (normals) gridNormals(grid, positions, normals, signOf(mesh));
    for (let vertex = 0; vertex < kept.length; vertex++) kept[vertex] = +isFiniteAt(positions, vertex);
    if (where) keepWhere(kept, mesh, where, whole);
    const breaks = isRisky
      ? findBreaks(grid, positions, parameters, axes, samplerOf(mesh, chart))
      : undefined;
    if (!breaks?.size && !kept.includes(0)) return whole;
    return this.cut(mesh, chart, breaks);
  }

  /** The sampled grid without what is not kept. `breaks` is set where the formula can have some. */
  private cut(mesh: MeshNode, chart: Chart, breaks?: Breaks): Shape {
    const { grid, whole, kept } = this;
    const { ranges, where } = chart;
    const { positions, normals } = whole;
    const parameters = whole.parameters!;
    const pointsAt = samplerOf(mesh, chart);
    const cuts = new Cuts(kept, breaks);
    const { intact, trimmed } = this.cutCells(cuts);
    const reach = breaks && reachOf(positions);
    const accepts = (parameters: Float64Array): Uint8Array => {
      const positions = pointsAt(parameters);
      const accepted = new Uint8Array(parameters.length / 2).fill(1);
      for (let at = 0; at < positions.length; at++) {
        const part = positions[at];
        if (!(reach ? part >= reach[0][at % 3] && part <= reach[1][at % 3] : Number.isFinite(part)))
          accepted[Math.floor(at / 3)] = 0;
      }
      if (where) keepWhere(accepted, mesh, where, { parameters, positions });
      return accepted;
    };
    const { inner, outer } = cuts.find(parameters, 2, accepts);
    const spans = ranges.map(([from, to]) => to - from);
    const cell = [spans[0] / grid.across, spans[1] / grid.along];
    const sources = cuts.ends.filter((_, k) => !(k % 2));
    // Beyond a jump, a corner would be on the other side of it.
    const corners = breaks?.size ? [] : likelyCorners(cuts.rim, inner, cell);
    const isCorner = accepts(new Float64Array(corners.flatMap(({ place }) => place)));
    const tips = corners.filter((_, k) => isCorner[k]);
    for (const { from, to } of tips)
      trimmed.push(...[from, sources.push(sources[from]) - 1, to].map((cut) => kept.length + cut));
    const added = joined(
      inner,
      tips.flatMap(({ place }) => place),
    );
    for (let vertex = 0; vertex < kept.length; vertex++)
      if (!kept[vertex]) positions.fill(NaN, vertex * 3, vertex * 3 + 3);

    const shape = {
      positions: joined(positions, pointsAt(added)),
      parameters: joined(parameters, added),
      uvs: joined(
        whole.uvs,
        added.map((part, k) => (part - ranges[k % 2][0]) / spans[k % 2] || 0),
      ),
      indices: joined(intact, trimmed),
      poles: reach ? sidesPassed(reach, pointsAt(outer)) : undefined,
    };
    if (!normals) return shape;
    const surface = { ...shape, normals: joined(normals, gather(normals, 3, sources)) };
    mendRimNormals(grid, surface, trimmed, cell, signOf(mesh), pointsAt);
    return surface;
  }

  /** The indices of the cells that stay as they are, and of what is left of the others. A curve's stay in order. */
  private cutCells(cuts: Cuts): { intact: Uint32Array; trimmed: number[] } {
    const { kept, grid } = this;
    const { across, along } = grid;
    const all = this.whole.indices;
    const intact = (this.intact ??= new Uint32Array(all.length));
    const trimmed: number[] = [];
    let used = 0;
    for (let a = 0; !along && a < across; a++) cuts.addSegment(trimmed, a, a + 1);
    for (let row = 0, at = 0; row < along; row++)
      for (let a = row * (across + 1), end = a + across; a < end; a++, at += 6) {
        const b = a + 1;
        const d = b + across;
        const c = d + 1;
        if (cuts.joins(a, b) && cuts.joins(b, c) && cuts.joins(c, d) && cuts.joins(d, a))
          for (let k = 0; k < 6; k++) intact[used++] = all[at + k];
        else if (kept[a] || kept[b] || kept[c] || kept[d]) cuts.addCell(trimmed, [a, b, c, d]);
      }
    return { intact: intact.subarray(0, used), trimmed };
  }
}
