import { boundsOf } from '../../geometry/bounds.js';
import { hasAlpha } from '../../geometry/colors.js';
import { LINES, TRIANGLES, type Bounds, type Geometry } from '../../geometry/geometry.js';
import type { SceneNode } from '../../scene/node.js';
import { enterCopies, laneBuffer, numbers, run, scope } from '../../scene/read.js';
import { evaluate } from '../../values/evaluate.js';
import { LANES, type Formula, type Numeric } from '../../values/value.js';
import { gridIndices, gridUvs, type Grid } from './grid.js';
import { gridNormals } from './normals.js';

/** What a surface or curve is made from. A curve has no segments `along` v. */
export interface Recipe extends Grid {
  /** Equal where the formulas are. */
  key: string;
  point: Numeric;
  /** Set where the colour depends on `u` or `v`. */
  color?: Numeric;
  moves: boolean;
  leftHanded: boolean;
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

/** Evaluates a value at every point of a grid over the node's ranges of `u` and `v`. */
function sample(node: SceneNode, name: string, value: Numeric, grid: Grid, out: Float32Array): void {
  const { across, along } = grid;
  const [u0, u1] = numbers(node, 'u')!;
  const [v0, v1] = numbers(node, 'v')!;
  const formula = allowingHoles(value);
  const size = value.length;
  const count = out.length / size;
  const { u, v } = scope;
  for (let first = 0, column = 0, row = 0; first < count; first += LANES) {
    enterCopies(node, 0, 1);
    scope.step = 0;
    const lanes = (scope.lanes = Math.min(LANES, count - first));
    for (let lane = 0; lane < lanes; lane++) {
      // The ends are met exactly, so that sqrt(1 - u*u) has a value there.
      u[lane] = column === across ? u1 : u0 + ((u1 - u0) * column) / across;
      v[lane] = row && row === along ? v1 : v0 + ((v1 - v0) * row) / (along || 1);
      if (column++ === across) [column, row] = [0, row + 1];
    }
    if (run(node, name, formula, results)) out.set(results.subarray(0, lanes * size), first * size);
    else for (let k = 0; k < lanes * size; k++) out[first * size + k] = results[k % size];
  }
}

/** The geometry of a surface or curve, rewritten in place as time passes. */
export class Plot {
  /** A new object whenever its holes or its translucency change, since a batch goes by those. */
  geometry: Geometry;
  private time?: number;
  private holes: Uint8Array;
  private exactBounds?: Bounds;

  constructor(public recipe: Recipe) {
    const count = (recipe.across + 1) * (recipe.along + 1);
    this.holes = new Uint8Array(count);
    this.geometry = {
      mode: recipe.along ? TRIANGLES : LINES,
      positions: new Float32Array(count * 3),
      normals: recipe.along ? new Float32Array(count * 3) : undefined,
      uvs: gridUvs(recipe),
      colors: recipe.color && new Float32Array(count * 4),
      bounds: boundsOf([]),
      version: 0,
    };
  }

  /** Takes other formulas for the same grid. */
  follow(recipe: Recipe): void {
    if (recipe.key === this.recipe.key) return;
    this.recipe = recipe;
    this.time = this.exactBounds = undefined;
  }

  update(node: SceneNode): void {
    const { time, sampling } = node.content!;
    if (this.time !== undefined && (!this.recipe.moves || this.time === time))
      this.geometry.bounds = this.exactBounds!;
    else if (sampling && this.exactBounds) this.sketch(node);
    else this.compute(node);
  }

  private compute(node: SceneNode): void {
    const { recipe } = this;
    const { positions, normals, indices, translucent } = this.geometry;
    const colors = this.geometry.colors as Float32Array | undefined;
    this.time = node.content!.time;
    sample(node, 'surface', recipe.point, recipe, positions);
    if (colors) sample(node, 'color', recipe.color!, recipe, colors);
    const bounds = (this.exactBounds = boundsOf(positions));
    if (normals) gridNormals(recipe, positions, normals, bounds.radius, recipe.leftHanded ? -1 : 1);
    const newHoles = this.findHoles() || !indices;
    const faded = hasAlpha(colors);
    if (newHoles || faded !== translucent)
      this.geometry = {
        ...this.geometry,
        translucent: faded,
        indices: newHoles ? gridIndices(recipe, this.holes) : indices,
      };
    this.geometry.bounds = bounds;
    if (indices) this.geometry.version!++;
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
  private sketch(node: SceneNode): void {
    const { along, point } = this.recipe;
    const grid = along
      ? { across: SKETCH_SEGMENTS, along: SKETCH_SEGMENTS }
      : { across: SKETCH_SEGMENTS ** 2, along };
    const points = new Float32Array((grid.across + 1) * (grid.along + 1) * 3);
    sample(node, 'surface', point, grid, points);
    const { min, max } = this.exactBounds!;
    this.geometry.bounds = boundsOf([...points, ...min, ...max]);
  }
}
