import { boundsOf } from '../math/bounds.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Numeric } from '../values/value.js';
import { findBreaks, mayBreak } from './breaks.js';
import { Cuts } from './cuts.js';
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
  where?: Numeric;
}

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

/** A surface or curve over a grid of u and v, cut cleanly where it ends, jumps or has a pole. */
export class Sheet {
  /** With nothing cut. It is rewritten in place. */
  private readonly whole: Shape & { uvs: Float32Array };
  private readonly kept: Uint8Array;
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
    const { name, point, ranges, where } = chart;
    const { positions, normals } = whole;
    if (this.sampledRanges !== `${ranges}`) whole.parameters = gridParameters(grid, ranges);
    this.sampledRanges = `${ranges}`;
    const parameters = whole.parameters!;
    const pointsAt = (parameters: Float64Array): Float64Array => sample(mesh, name, point, { parameters });
    const sign = mesh.scene!.leftHanded ? -1 : 1;

    sampleInto(positions, mesh, name, point, { parameters });
    const isRisky = mayBreak(point);
    if (isRisky) dropPoleHits(positions);
    if (normals) gridNormals(grid, positions, normals, sign);
    for (let vertex = 0; vertex < kept.length; vertex++) kept[vertex] = +isFiniteAt(positions, vertex);
    if (where) keepWhere(kept, mesh, where, whole);
    const breaks = isRisky ? findBreaks(grid, positions, parameters, pointsAt) : undefined;
    if (!breaks?.size && !kept.includes(0)) return whole;

    const cuts = new Cuts(kept, breaks);
    const { intact, trimmed } = this.cutCells(cuts);
    const reach = isRisky && reachOf(positions);
    const { inner } = cuts.find(parameters, 2, (parameters) => {
      const positions = pointsAt(parameters);
      const accepted = new Uint8Array(parameters.length / 2).fill(1);
      for (let at = 0; at < positions.length; at++) {
        const part = positions[at];
        if (!(reach ? part >= reach[0][at % 3] && part <= reach[1][at % 3] : Number.isFinite(part)))
          accepted[Math.floor(at / 3)] = 0;
      }
      if (where) keepWhere(accepted, mesh, where, { parameters, positions });
      return accepted;
    });
    for (let vertex = 0; vertex < kept.length; vertex++)
      if (!kept[vertex]) positions.fill(NaN, vertex * 3, vertex * 3 + 3);

    const spans = ranges.map(([from, to]) => to - from);
    const shape = {
      positions: joined(positions, pointsAt(inner)),
      parameters: joined(parameters, inner),
      uvs: joined(
        whole.uvs,
        inner.map((part, k) => (part - ranges[k % 2][0]) / spans[k % 2] || 0),
      ),
      indices: Uint32Array.from(intact.concat(trimmed)),
    };
    if (!normals) return shape;
    const sources = cuts.ends.filter((_, k) => !(k % 2));
    const surface = { ...shape, normals: joined(normals, gather(normals, 3, sources)) };
    mendRimNormals(grid, surface, trimmed, [spans[0] / grid.across, spans[1] / grid.along], sign, pointsAt);
    return surface;
  }

  /** The indices of the cells that stay as they are, and of what is left of the others. A curve's stay in order. */
  private cutCells(cuts: Cuts): { intact: number[]; trimmed: number[] } {
    const { kept, grid } = this;
    const { across, along } = grid;
    const [intact, trimmed]: number[][] = [[], []];
    for (let a = 0; !along && a < across; a++) cuts.addSegment(trimmed, a, a + 1);
    for (let row = 0; row < along; row++)
      for (let a = row * (across + 1), end = a + across; a < end; a++) {
        const b = a + 1;
        const d = b + across;
        const c = d + 1;
        if (cuts.joins(a, b) && cuts.joins(b, c) && cuts.joins(c, d) && cuts.joins(d, a))
          intact.push(a, b, c, a, c, d);
        else if (kept[a] || kept[b] || kept[c] || kept[d]) cuts.addCell(trimmed, [a, b, c, d]);
      }
    return { intact, trimmed };
  }
}
