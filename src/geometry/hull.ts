import { cross, dot, normalize, subtract } from 'gl-matrix/esm/vec3.js';
import { boundsOf, type Bounds } from '../math/bounds.js';
import { addScaled, AXES } from '../math/vectors.js';
import { isFlat, type Geometry } from './geometry.js';
import { triangleIndices } from './primitives.js';

/** A larger geometry is taken to fill its box. */
const MAX_OUTLINE = 256 * 3;

/** The box round some triangles. That of a flat geometry lies in its plane, however that is tilted. */
export class Hull {
  /** The middles of the three upper sides of the box, then its own middle: x y z of each. */
  readonly marks: Float64Array;
  readonly isFlat: boolean;
  /** That of the geometry when it was made. */
  readonly version?: number;
  /** The vertices and their bounds, along the box's axes. */
  private readonly points: Float32Array;
  private readonly bounds: Bounds;
  private readonly faces: boolean[] = [];

  constructor(private readonly geometry: Geometry) {
    const { positions, indices, bounds } = geometry;
    this.version = geometry.version;
    const [a, b, c] = AXES.map((_, k) => positions.subarray((indices?.[k] ?? k) * 3));
    const edge = normalize([], subtract([], b, a));
    const normal = normalize([], cross([], edge, subtract([], c, a)));
    const along = (axis: ArrayLike<number>, at: number): number =>
      axis[0] * positions[(at -= at % 3)] + axis[1] * positions[at + 1] + axis[2] * positions[at + 2];
    const isTilted =
      !isFlat(geometry) &&
      dot(normal, normal) > 0 &&
      !positions.some((_, at) => Math.abs(along(normal, at) - dot(normal, a)) > bounds.radius / 1e4);
    const axes = isTilted ? [edge, cross([], normal, edge), normal] : AXES;
    this.isFlat = isTilted || isFlat(geometry);
    this.points = isTilted ? positions.map((_, at) => along(axes[at % 3], at)) : positions;
    const { min, max } = (this.bounds = isTilted ? boundsOf(this.points) : bounds);
    const marks = [0, 1, 2, 3].flatMap((side) =>
      axes.reduce<number[]>(
        (sum, axis, k) => addScaled(sum, axis, k === side ? max[k] : (min[k] + max[k]) / 2),
        [0, 0, 0],
      ),
    );
    this.marks = new Float64Array(marks);
  }

  /** The most that a vertex reaches in a direction, given how far the three upper sides do. */
  reach(x: number, y: number, z: number): number {
    const { points } = this;
    const { min, max } = this.bounds;
    if (points.length > MAX_OUTLINE) return Infinity;
    x /= max[0] - min[0] || 1;
    y /= max[1] - min[1] || 1;
    z /= max[2] - min[2] || 1;
    let most = -Infinity;
    for (let at = 0; at < points.length; at += 3)
      most = Math.max(most, x * points[at] + y * points[at + 1] + z * points[at + 2]);
    return 2 * most - x * (min[0] + max[0]) - y * (min[1] + max[1]) - z * (min[2] + max[2]);
  }

  /** Whether a triangle lies in a side of the box across an axis, as with the caps of a cylinder. */
  hasFace(axis: number): boolean {
    const { points, bounds } = this;
    return (this.faces[axis] ??= triangleIndices(this.geometry).some((corner, at, corners) => {
      const level = points[corner * 3 + axis];
      return (
        !(at % 3) &&
        (level === bounds.min[axis] || level === bounds.max[axis]) &&
        level === points[corners[at + 1] * 3 + axis] &&
        level === points[corners[at + 2] * 3 + axis]
      );
    }));
  }
}
