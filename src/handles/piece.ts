import { distance } from 'gl-matrix/esm/vec3.js';
import { cornerIndices } from '../geometry/corners.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { raycast } from '../geometry/raycast.js';
import { inverse } from '../math/inverse.js';
import { transformPoint, type Matrix } from '../math/matrices.js';
import { thickened } from '../math/thickened.js';
import { addScaled, AXES, clamp, mix } from '../math/vectors.js';
import { interpolate, nearestSpots } from '../picking/nearest-spots.js';
import { vertexOf } from '../scene/drawn-vertices.js';
import { memo } from '../scene/memo.js';
import { ALL_AXES } from './freedom.js';
import type { Sight } from './sight.js';

/** The most times that one line of sight is followed through a surface. */
const MAX_CROSSINGS = 16;
/** A surface is a graph although this share of it faces the other way, as slivers along a rim may. */
const OVERHANG = 1e-4;

const knownCorners = memo<ArrayLike<number>>();

/** One geometry of a mesh, placed in a handle's space. All points that it takes and gives are in that space. */
export class Piece {
  readonly isSurface: boolean;
  private readonly matrix: number[];
  private readonly toOwn: Matrix | null;
  private placed?: Float64Array;

  constructor(
    private readonly geometry: Geometry,
    matrix: Matrix,
  ) {
    this.isSurface = geometry.mode >= TRIANGLES;
    this.matrix = thickened([...matrix]);
    this.toOwn = inverse(this.matrix);
  }

  /** How far from the origin it may reach along each axis. */
  get reach(): number[] {
    const { min, max } = this.geometry.bounds;
    const { matrix } = this;
    return ALL_AXES.map((axis) =>
      ALL_AXES.reduce(
        (sum, k) => sum + Math.abs(matrix[k * 4 + axis]) * Math.max(-min[k], max[k]),
        Math.abs(matrix[12 + axis]),
      ),
    );
  }

  private get corners(): ArrayLike<number> {
    const { geometry } = this;
    return knownCorners(geometry, [geometry.version], () => cornerIndices(geometry));
  }

  private get positions(): Float64Array {
    if (this.placed) return this.placed;
    const { matrix: m } = this;
    const own = this.geometry.positions;
    const placed = new Float64Array(own.length);
    for (let at = 0; at < own.length; at += 3)
      for (let k = 0; k < 3; k++)
        placed[at + k] = m[k] * own[at] + m[4 + k] * own[at + 1] + m[8 + k] * own[at + 2] + m[12 + k];
    return (this.placed = placed);
  }

  nearest(point: number[]): number[] | undefined {
    const { corners, positions } = this;
    const [spot] = nearestSpots(corners, positions, point, Math.hypot(...this.reach) * 1e-4);
    const ends = spot?.vertices.map((index) => vertexOf(positions, index));
    return ends && interpolate(ends, spot.weights);
  }

  /** Where the line from one point through another meets its triangles, in that order. */
  crossings(from: number[], through: number[]): number[][] {
    const found: number[][] = [];
    if (!this.toOwn || !this.isSurface) return found;
    const [start, next] = [from, through].map((point) => transformPoint(this.toOwn!, point));
    const way = addScaled(next, start, -1);
    const gap = (this.geometry.bounds.radius * 1e-5) / distance(start, next);
    for (
      let origin = start, hit;
      found.length < MAX_CROSSINGS && (hit = raycast(this.geometry, origin, way));
    ) {
      found.push(transformPoint(this.matrix, hit.point));
      origin = addScaled(origin, way, hit.distance + gap);
    }
    return found;
  }

  /** Whether a surface has one height along this axis everywhere, or a line never turns back along it. */
  isGraphFor(axis: number): boolean {
    const { corners, positions: p, isSurface } = this;
    const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
    let sum = 0;
    let total = 0;
    for (let at = 0; at < corners.length; at += 3) {
      const [a, b, c] = [corners[at] * 3, corners[at + 1] * 3, corners[at + 2] * 3];
      const shadow = isSurface
        ? (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i])
        : p[b + axis] - p[a + axis];
      sum += shadow || 0;
      total += Math.abs(shadow) || 0;
    }
    const { reach } = this;
    const dust = 1e-6 * (isSurface ? reach[i] * reach[j] : reach[axis]);
    return total > dust && Math.abs(sum) >= total * (1 - OVERHANG);
  }

  /** On a graph: the point of a surface that differs in this axis alone, or that of a line which agrees in it. */
  lift(point: number[], axis: number): number[] | undefined {
    if (this.isSurface) {
      const reach = this.reach[axis] + 1;
      const [above, below] = [2, -2].map((side) => addScaled(point, AXES[axis], side * reach - point[axis]));
      return this.crossings(above, below)[0];
    }
    const { corners, positions } = this;
    for (let at = 0; at < corners.length; at += 3) {
      const [a, b] = [positions[corners[at] * 3 + axis], positions[corners[at + 1] * 3 + axis]];
      const share = (point[axis] - a) / (b - a);
      if (share >= 0 && share <= 1)
        return mix(vertexOf(positions, corners[at]), vertexOf(positions, corners[at + 1]), share);
    }
  }

  /** Offers the point of each edge that is nearest to a pixel in the picture, if it is nearer than the last answer. */
  visitEdges(sight: Sight, pixel: number[], offer: (point: number[], pixels: number) => number): void {
    const { corners, positions, isSurface } = this;
    const seen = sight.project(positions, pixel);
    let limit = Infinity;
    for (let at = 0; at < corners.length; at += isSurface ? 1 : 3) {
      const [from, to] = [corners[at], corners[at % 3 < 2 ? at + 1 : at - 2]];
      const [x, y, w] = [seen[from * 3], seen[from * 3 + 1], seen[from * 3 + 2]];
      const [dx, dy] = [seen[to * 3] - x, seen[to * 3 + 1] - y];
      const onScreen = clamp(-(x * dx + y * dy) / (dx * dx + dy * dy) || 0);
      const pixels = Math.sqrt((x + dx * onScreen) ** 2 + (y + dy * onScreen) ** 2);
      if (!(pixels < limit)) continue;
      const share = (onScreen * w) / (onScreen * w + (1 - onScreen) * seen[to * 3 + 2]);
      limit = offer(mix(vertexOf(positions, from), vertexOf(positions, to), share), pixels);
    }
  }
}
