import { hasAlpha } from '../geometry/colors.js';
import { LINES, TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { boundsOf, type Bounds } from '../math/bounds.js';
import { FAR, nearOrigin } from '../math/far.js';
import { translation, type Matrix } from '../math/matrices.js';
import type { MeshNode } from '../scene/nodes.js';
import { scalar } from '../scene/read.js';
import { colorsOf } from './colors.js';
import { gridParameters, type Grid } from './grid.js';
import { rulingsOf } from './rulings.js';
import { sample } from './sampling.js';
import { isFiniteAt, type Shape } from './shape.js';
import { Shaper } from './shaper.js';
import { rangesOf, type PlotSpec } from './spec.js';
import { tubeAround } from './tube.js';

/** Framing looks at a hundred moments of the motion, and a grid this coarse serves for each. */
const SKETCH_SEGMENTS = 12;

/** The geometry of a surface, curve or equation, rewritten in place as time passes. */
export class PlotGeometry {
  /** A new object whenever its indices or its transparency change, since a batch goes by those. */
  geometry!: Geometry;
  /** Its grid lines and contours. */
  rulings?: Geometry;
  /** Set once its points have been far out. It moves them there from the origin that they are measured from. */
  local?: Matrix;
  private readonly shaper: Shaper;
  private shape?: Shape;
  private time?: number;
  private exactBounds?: Bounds;

  constructor(public spec: PlotSpec) {
    this.shaper = new Shaper(spec);
  }

  /** Takes other formulas for the same grid. */
  follow(spec: PlotSpec): void {
    if (spec.key === this.spec.key) return;
    if (spec.shapeKey !== this.spec.shapeKey) this.shape = undefined;
    this.spec = spec;
    this.exactBounds = undefined;
  }

  update(mesh: MeshNode): void {
    const { time, sampling } = mesh.scene!;
    const isStale = this.spec.moves && this.time !== time;
    if (this.exactBounds && !isStale) this.setBounds(this.exactBounds);
    else if (this.exactBounds && sampling) this.sketch(mesh);
    else {
      // Either step may throw, and must then be done again.
      this.exactBounds = undefined;
      if (isStale) this.shape = undefined;
      this.shape ??= this.shaper.shapeOf(mesh, this.spec);
      this.time = time;
      this.dress(mesh, this.shape);
      this.exactBounds = this.geometry.bounds;
    }
  }

  /** The points of a plot in `u` and `v` on another grid, measured as its vertices are. */
  survey(mesh: MeshNode, grid: Grid, ranges: number[][]): Float64Array {
    const { name, point, where } = this.spec;
    const parameters = gridParameters(grid, ranges);
    const positions = sample(mesh, name, point!, { parameters });
    if (where)
      sample(mesh, 'where', where, { parameters, positions }).forEach(
        (holds, k) => holds || positions.fill(NaN, k * 3, k * 3 + 3),
      );
    return this.fromOrigin(positions);
  }

  private fromOrigin(points: Float64Array): Float64Array {
    const { local } = this;
    return local ? points.map((part, k) => part - local[12 + (k % 3)]) : points;
  }

  private setBounds(bounds: Bounds): void {
    this.geometry.bounds = bounds;
    if (this.rulings) this.rulings.bounds = bounds;
  }

  private dress(mesh: MeshNode, bare: Shape): void {
    const { spec } = this;
    const radius = spec.radius && Math.abs(scalar(mesh, 'radius')!);
    const units = spec.shownRanges?.map(([from, to]) => to - from) ?? [1, 1, 1];
    const shape = radius ? tubeAround(bare, radius, units, spec.leftHanded) : bare;
    const { normals, uvs, indices } = shape;
    const old = this.geometry?.indices === indices ? this.geometry : undefined;
    const positions = old?.positions ?? new Float32Array(shape.positions.length);
    const bounds = this.place(shape.positions, positions);
    const colors = colorsOf(mesh, spec, shape, old?.colors as Float32Array | undefined);
    const transparent = spec.color !== 'height' && hasAlpha(colors);
    if (old?.transparent === transparent) Object.assign(old, { bounds, version: old.version! + 1 });
    else {
      const mode = normals ? TRIANGLES : LINES;
      this.geometry = { mode, positions, normals, uvs, colors, transparent, indices, bounds, version: 0 };
    }
    this.geometry.spine = radius
      ? {
          mode: LINES,
          positions: Float32Array.from(this.fromOrigin(bare.positions)),
          indices: bare.indices,
          bounds,
        }
      : undefined;
    this.geometry.poles = bare.poles;
    this.rulings = rulingsOf(mesh, spec, shape, this.geometry);
  }

  /** Rounds the points to 32 bits, and returns their bounds. */
  private place(exact: Float64Array, positions: Float32Array): Bounds {
    if (!this.local) {
      positions.set(exact);
      const bounds = boundsOf(positions);
      const isFar = bounds.min.some((least, k) => least > FAR || bounds.max[k] < -FAR);
      if (!isFar || this.spec.asWritten) return bounds;
    }
    // The origin is a median, of which holes must be no part.
    const { origin = [0, 0, 0] } = nearOrigin(exact.filter((_, at) => isFiniteAt(exact, Math.floor(at / 3))));
    (this.local ??= translation(origin)).set(origin, 12);
    positions.set(this.fromOrigin(exact));
    return boundsOf(positions);
  }

  /** Only the bounds. They take in the last exact ones, since a coarse grid can miss a peak. */
  private sketch(mesh: MeshNode): void {
    const { spec } = this;
    const grid = spec.along
      ? { across: SKETCH_SEGMENTS, along: SKETCH_SEGMENTS }
      : { across: SKETCH_SEGMENTS ** 2, along: 0 };
    const points =
      spec.point && spec.relations.length < 2
        ? this.survey(mesh, grid, rangesOf(mesh, spec))
        : this.fromOrigin(new Shaper(grid).shapeOf(mesh, spec).positions);
    const room = spec.radius && !spec.shownRanges ? Math.abs(scalar(mesh, 'radius')!) : 0;
    const { min, max } = this.exactBounds!;
    const widened = room ? [-room, room].flatMap((by) => [...points.map((part) => part + by)]) : points;
    this.setBounds(boundsOf([...widened, ...min, ...max]));
  }
}
