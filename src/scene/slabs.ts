import type { Hull } from '../geometry/hull.js';
import type { Matrices } from '../math/matrices.js';

/** The numbers of a slab: its three half edges, its middle, how far it reaches along x, y and z, and its slack. */
const SIZE = 16;
const MIDDLE = 9;
const REACH = 12;
const SLACK = 15;

/** Faces this near count as one plane. The shares cover an author's rounded numbers, and 32-bit matrices. */
const SLACK_BY_SIZE = 5e-5;
const SLACK_BY_PLACE = 1e-6;
/** Exact matrices are drawn as exactly as 32-bit ones this far from the origin. */
const EXACT_PLACE = 100;
/** Flat scenes often lie at 0, which should not be between two cells. */
const GRID_SHIFT = 0.37;

/**
 * The vectors of the two slabs that are being compared, each named by where it starts. gl-matrix sees so many kinds
 * of array that it is several times slower here.
 */
const v = new Float64Array(27);
const [FIRST, SECOND, GAP, NORMAL, AXIS] = [0, 9, 18, 21, 24];

const dot = (a: number, b: number): number => v[a] * v[b] + v[a + 1] * v[b + 1] + v[a + 2] * v[b + 2];
const along = (a: number, b: number): number => Math.abs(dot(a, b));
const reachOf = (edges: number, direction: number): number =>
  along(edges, direction) + along(edges + 3, direction) + along(edges + 6, direction);

/** Writes the unit vector at right angles to two others, which is NaN where they are parallel. */
function across(to: number, a: number, b: number): void {
  const x = v[a + 1] * v[b + 2] - v[a + 2] * v[b + 1];
  const y = v[a + 2] * v[b] - v[a] * v[b + 2];
  const z = v[a] * v[b + 1] - v[a + 1] * v[b];
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  v[to] = x * scale;
  v[to + 1] = y * scale;
  v[to + 2] = z * scale;
}

const vertexReach = (hull: Hull, edges: number, sign: number): number =>
  hull.reach(sign * dot(edges, AXIS), sign * dot(edges + 3, AXIS), sign * dot(edges + 6, AXIS));

/** Whether no line parts the two slabs, seen along the normal. */
function overlapInPlane(first: Hull, second: Hull, slack: number): boolean {
  for (let edge = FIRST; edge < GAP; edge += 3) {
    across(AXIS, NORMAL, edge);
    if (reachOf(FIRST, AXIS) + reachOf(SECOND, AXIS) - along(GAP, AXIS) < slack) return false;
  }
  // The boxes of round or six-sided tiles overlap where the tiles do not.
  across(AXIS, GAP, NORMAL);
  across(AXIS, NORMAL, AXIS);
  return !(vertexReach(first, FIRST, 1) + vertexReach(second, SECOND, -1) - dot(GAP, AXIS) < slack);
}

/** The hulls of some instances, in world space, each named by its index. */
export class Slabs {
  /** For each, the power of two that is the width of its grid's cells: at least one and a half times its own. */
  readonly levels: number[] = [];
  /** How many there are of each finite level. */
  readonly populations = new Map<number, number>();
  private readonly data: Matrices;
  private readonly hulls: Hull[] = [];

  constructor(count: number, isExact: boolean) {
    this.data = new (isExact ? Float64Array : Float32Array)(count * SIZE);
  }

  /** Adds a hull under the matrix that starts at `from`. */
  add(hull: Hull, m: Matrices, from: number): void {
    const { data, populations } = this;
    const { marks } = hull;
    const at = (this.hulls.push(hull) - 1) * SIZE;
    for (let k = 0; k < 12; k += 3) {
      const x = marks[k];
      const y = marks[k + 1];
      const z = marks[k + 2];
      const w = m[from + 3] * x + m[from + 7] * y + m[from + 11] * z + m[from + 15];
      v[k] = (m[from] * x + m[from + 4] * y + m[from + 8] * z + m[from + 12]) / w;
      v[k + 1] = (m[from + 1] * x + m[from + 5] * y + m[from + 9] * z + m[from + 13]) / w;
      v[k + 2] = (m[from + 2] * x + m[from + 6] * y + m[from + 10] * z + m[from + 14]) / w;
    }
    let size = 0;
    let place = 0;
    for (let k = 0; k < 3; k++) {
      const middle = (data[at + MIDDLE + k] = v[MIDDLE + k]);
      const reach =
        Math.abs((data[at + k] = v[k] - middle)) +
        Math.abs((data[at + 3 + k] = v[3 + k] - middle)) +
        Math.abs((data[at + 6 + k] = v[6 + k] - middle));
      size = Math.max(size, (data[at + REACH + k] = reach));
      place += Math.abs(middle);
    }
    if (place > EXACT_PLACE && m instanceof Float64Array) place = EXACT_PLACE;
    size += data[at + SLACK] = size * SLACK_BY_SIZE + place * SLACK_BY_PLACE;
    const level = Math.ceil(Math.log2(size * 3));
    this.levels.push(level);
    if (isFinite(level)) populations.set(level, (populations.get(level) ?? 0) + 1);
  }

  /** Writes the least x y z of the cells of this width that a slab touches, then the greatest. */
  cellsOf(slab: number, width: number, out: Int32Array): void {
    const { data } = this;
    const slack = data[slab * SIZE + SLACK];
    for (let k = 0, at = slab * SIZE; k < 3; k++, at++) {
      const middle = data[at + MIDDLE];
      const reach = data[at + REACH] + slack;
      out[k] = Math.floor((middle - reach) / width + GRID_SHIFT);
      out[k + 3] = Math.floor((middle + reach) / width + GRID_SHIFT);
    }
  }

  /** A quick first test. Slabs that share an area overlap along two axes at least, and tiles in a row along one. */
  areClose(a: number, b: number): boolean {
    const { data } = this;
    const slack = Math.max(data[a * SIZE + SLACK], data[b * SIZE + SLACK]);
    for (let k = 0, p = a * SIZE, q = b * SIZE, shallow = 0; k < 3; k++, p++, q++) {
      const depth = data[p + REACH] + data[q + REACH] - Math.abs(data[p + MIDDLE] - data[q + MIDDLE]);
      if (depth < -slack || (depth < slack && shallow++)) return false;
    }
    return true;
  }

  /** Whether two slabs have faces that lie in one plane, look the same way and overlap. */
  shareFace(a: number, b: number): boolean {
    const { data } = this;
    const first = this.hulls[a];
    const second = this.hulls[b];
    const slack = Math.max(data[a * SIZE + SLACK], data[b * SIZE + SLACK]);
    for (let k = 0; k < 9; k++) {
      v[FIRST + k] = data[a * SIZE + k];
      v[SECOND + k] = data[b * SIZE + k];
      if (k < 3) v[GAP + k] = data[b * SIZE + MIDDLE + k] - data[a * SIZE + MIDDLE + k];
    }
    // Equal shapes in one place share all their faces, however curved.
    const areTwins = first === second && dot(GAP, GAP) < slack * slack;
    for (let k = 0; k < 3; k++) {
      across(NORMAL, ((k + 1) % 3) * 3, ((k + 2) % 3) * 3);
      const firstDepth = along(k * 3, NORMAL);
      const secondDepth = reachOf(SECOND, NORMAL);
      const step = Math.abs(along(GAP, NORMAL) - Math.abs(firstDepth - secondDepth));
      for (let j = 0; j < 3 && step < slack; j++)
        if (
          // The second lies level where one edge makes up all of its depth.
          secondDepth - along(SECOND + j * 3, NORMAL) < slack &&
          (areTwins || firstDepth < slack || first.hasFace(k)) &&
          (areTwins || secondDepth < slack || second.hasFace(j))
        )
          return overlapInPlane(first, second, slack);
    }
    return false;
  }
}
