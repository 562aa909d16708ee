import { hasAlpha } from '../geometry/colors.js';
import { LINES, TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { boundsOf, type Bounds } from '../math/bounds.js';
import { FAR, nearOrigin } from '../math/far.js';
import { translation, type Matrix } from '../math/matrices.js';
import type { MeshNode } from '../scene/nodes.js';
import { evaluateOn, laneBuffer, numbers, scopeFor } from '../scene/read.js';
import { evaluate } from '../values/evaluate.js';
import { LANES, type Formula, type Numeric } from '../values/value.js';
import { gridIndices, gridUvs, type Grid } from './grid.js';
import { gridNormals } from './normals.js';

/** What a surface or curve is made from. A curve has no segments `along` v. */
export interface PlotSpec extends Grid {
  /** Equal where the formulas are. */
  key: string;
  point: Numeric;
  /** Set where the colour depends on `u` or `v`. */
  color?: Numeric;
  moves: boolean;
  leftHanded: boolean;
  /** Whether its points must stay as they are written, for an author's shader. */
  asWritten: boolean;
}

/** Framing looks at a hundred moments of the motion, and a grid this coarse serves for each. */
const SKETCH_SEGMENTS = 12;

const results = laneBuffer(4);

/** A result that is not finite is a hole here, and no mistake. */
const allowingHoles = (value: Numeric): Formula => ({
  length: value.length,
  uses: value.uses ?? 0,
  run(scope, out) {
    const stride = evaluate(value, scope, out);
    scope.notFinite = false;
    return stride;
  },
});

export const rangesOf = (mesh: MeshNode): number[][] => [numbers(mesh, 'u'), numbers(mesh, 'v')];

/** Evaluates a value at every point of a grid over ranges of `u` and `v`: the mesh's own, unless given. */
function sample(
  mesh: MeshNode,
  name: string,
  value: Numeric,
  grid: Grid,
  out: Float32Array | Float64Array,
  ranges = rangesOf(mesh),
): void {
  const { across, along } = grid;
  const [[u0, u1], [v0, v1]] = ranges;
  const formula = allowingHoles(value);
  const size = value.length;
  const count = out.length / size;

  for (let first = 0, column = 0, row = 0; first < count; first += LANES) {
    const scope = scopeFor(mesh);
    const { u, v } = scope;
    scope.step = 0;
    const lanes = (scope.lanes = Math.min(LANES, count - first));
    for (let lane = 0; lane < lanes; lane++) {
      // The ends are met exactly, so that sqrt(1 - u*u) has a value there.
      u[lane] = column === across ? u1 : u0 + ((u1 - u0) * column) / across;
      v[lane] = row && row === along ? v1 : v0 + ((v1 - v0) * row) / (along || 1);
      if (column++ === across) [column, row] = [0, row + 1];
    }
    if (evaluateOn(mesh, name, formula, scope, results))
      out.set(results.subarray(0, lanes * size), first * size);
    else for (let k = 0; k < lanes * size; k++) out[first * size + k] = results[k % size];
  }
}

/** The geometry of a surface or curve, rewritten in place as time passes. */
export class Plot {
  /** A new object whenever its holes or its transparency change, since a batch goes by those. */
  geometry: Geometry;
  /** Set once its points have been far out. It moves them there from the origin that they are measured from. */
  local?: Matrix;
  private time?: number;
  private holes: Uint8Array;
  private exactBounds?: Bounds;

  constructor(public spec: PlotSpec) {
    const count = (spec.across + 1) * (spec.along + 1);
    this.holes = new Uint8Array(count);
    this.geometry = {
      mode: spec.along ? TRIANGLES : LINES,
      positions: new Float32Array(count * 3),
      normals: spec.along ? new Float32Array(count * 3) : undefined,
      uvs: gridUvs(spec),
      colors: spec.color && new Float32Array(count * 4),
      bounds: boundsOf([]),
      version: 0,
    };
  }

  /** Takes other formulas for the same grid. */
  follow(spec: PlotSpec): void {
    if (spec.key === this.spec.key) return;
    this.spec = spec;
    this.time = this.exactBounds = undefined;
  }

  update(mesh: MeshNode): void {
    const { time, sampling } = mesh.scene!;
    if (this.time !== undefined && (!this.spec.moves || this.time === time))
      this.geometry.bounds = this.exactBounds!;
    else if (sampling && this.exactBounds) this.sketch(mesh);
    else this.compute(mesh);
  }

  /** Its points on another grid, measured as its vertices are. */
  survey(mesh: MeshNode, grid: Grid, ranges?: number[][]): Float64Array {
    const points = new Float64Array((grid.across + 1) * (grid.along + 1) * 3);
    sample(mesh, 'surface', this.spec.point, grid, points, ranges);
    const { local } = this;
    return local ? points.map((part, k) => part - local[12 + (k % 3)]) : points;
  }

  private compute(mesh: MeshNode): void {
    const { spec } = this;
    const { positions, normals, indices, transparent } = this.geometry;
    const colors = this.geometry.colors as Float32Array | undefined;
    this.time = mesh.scene!.time;
    if (colors) sample(mesh, 'color', spec.color!, spec, colors);
    const bounds = (this.exactBounds = this.samplePoints(mesh));
    if (normals) gridNormals(spec, positions, normals, bounds.radius, spec.leftHanded ? -1 : 1);
    const newHoles = this.findHoles() || !indices;
    const faded = hasAlpha(colors);
    if (newHoles || faded !== transparent)
      this.geometry = {
        ...this.geometry,
        transparent: faded,
        indices: newHoles ? gridIndices(spec, this.holes) : indices,
      };
    this.geometry.bounds = bounds;
    if (indices) this.geometry.version!++;
  }

  /** Writes the positions, and returns their bounds. */
  private samplePoints(mesh: MeshNode): Bounds {
    const { spec } = this;
    const { positions } = this.geometry;
    if (!this.local) {
      sample(mesh, 'surface', spec.point, spec, positions);
      const bounds = boundsOf(positions);
      const isFar = bounds.min.some((least, k) => least > FAR || bounds.max[k] < -FAR);
      if (!isFar || spec.asWritten) return bounds;
    }
    const exact = new Float64Array(positions.length);
    sample(mesh, 'surface', spec.point, spec, exact);
    const { positions: near, origin = [0, 0, 0] } = nearOrigin(exact);
    positions.set(near);
    (this.local ??= translation(origin)).set(origin, 12);
    return boundsOf(positions);
  }

  /** Returns whether they differ from last time. */
  private findHoles(): boolean {
    const { holes } = this;
    const { positions } = this.geometry;
    let changed = false;
    for (let vertex = 0, at = 0; vertex < holes.length; vertex++, at += 3) {
      const hole = Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2]) ? 0 : 1;
      if (hole !== holes[vertex]) changed = true;
      holes[vertex] = hole;
    }
    return changed;
  }

  /** Only the bounds. They take in the last exact ones, since a coarse grid can miss a peak. */
  private sketch(mesh: MeshNode): void {
    const { along } = this.spec;
    const grid = along
      ? { across: SKETCH_SEGMENTS, along: SKETCH_SEGMENTS }
      : { across: SKETCH_SEGMENTS ** 2, along };
    const points = this.survey(mesh, grid);
    const { min, max } = this.exactBounds!;
    this.geometry.bounds = boundsOf([...points, ...min, ...max]);
  }
}
