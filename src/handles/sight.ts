import { cross, dot, subtract } from 'gl-matrix/esm/vec3.js';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import type { Viewport } from '../elements/viewport.js';
import { inverse } from '../math/inverse.js';
import { IDENTITY, product, transformPoint, type Matrix } from '../math/matrices.js';
import { addScaled, AXES, unit } from '../math/vectors.js';
import { rayThrough, type Ray } from '../picking/ray.js';
import type { Camera } from '../scene/camera.js';
import { outerInstance } from '../scene/copies.js';
import type { TransformNode } from '../scene/nodes.js';
import { worldMatrix } from '../scene/transform.js';

/** A plane that the line of sight meets at a smaller sine than this is seen as a line. */
const EDGE_ON = 0.03;

/** From a handle's space to the world. */
export const spaceOf = (node: TransformNode): Matrix =>
  node.parent ? worldMatrix(node.parent, outerInstance(node, 0)).slice() : IDENTITY;

/** How a handle's space lies in the picture at one moment. Pixels are CSS pixels from the picture's top left. */
export class Sight {
  readonly size: number[];
  private readonly toClip: Matrix;

  private constructor(
    { box }: Viewport,
    private readonly camera: Camera,
    readonly toWorld: Matrix,
    readonly fromWorld: Matrix,
  ) {
    this.size = [box.width, box.height];
    this.toClip = product(camera.viewProjection, toWorld);
  }

  /** There is none in a space that a zero scale has flattened. */
  static of(node: TransformNode, viewport: Viewport): Sight | undefined {
    const camera = viewport.cameraNow();
    const toWorld = spaceOf(node);
    const fromWorld = inverse(toWorld);
    if (camera && fromWorld) return new Sight(viewport, camera, toWorld, fromWorld);
  }

  /** Not a number for a point behind the camera. */
  pixelOf(point: number[]): number[] {
    const [x, y, , w] = transformMat4([], [...point, 1], this.toClip) as number[];
    return w > 0 ? [((1 + x / w) * this.size[0]) / 2, ((1 - y / w) * this.size[1]) / 2] : [NaN, NaN];
  }

  /** For each of many points: x and y in the picture, measured from a pixel, and w. */
  project(points: Float64Array, pixel: number[]): Float64Array {
    const m = product(this.rayAt(pixel)?.toPixels ?? IDENTITY, this.toWorld);
    const seen = new Float64Array(points.length);
    for (let at = 0; at < points.length; at += 3) {
      const row = (k: number): number =>
        m[k] * points[at] + m[4 + k] * points[at + 1] + m[8 + k] * points[at + 2] + m[12 + k];
      const w = row(3) > 0 ? row(3) : NaN;
      seen[at] = row(0) / w;
      seen[at + 1] = row(1) / w;
      seen[at + 2] = w;
    }
    return seen;
  }

  /** Measures how far other points are from this one in space, in pixels. */
  gapFrom(point: number[]): (other: number[]) => number {
    const sizes = this.pixelSizes(point);
    return (other) => Math.hypot(...other.map((part, axis) => (part - point[axis]) / sizes[axis]));
  }

  shows(point: number[]): boolean {
    return this.pixelOf(point).every((part, k) => part > -0.01 && part < this.size[k] + 0.01);
  }

  /** In world space. */
  rayAt([x, y]: number[]): Ray | undefined {
    const [width, height] = this.size;
    return rayThrough(this.camera, [(2 * x) / width - 1, 1 - (2 * y) / height], this.size);
  }

  /** How much of each axis one pixel would be at a point, if that axis lay across the line of sight. */
  pixelSizes(point: number[]): number[] {
    const { viewProjection } = this.camera;
    const w = transformMat4([], [...point, 1], this.toClip)[3];
    const inWorld = (2 * w) / this.size[1] / Math.hypot(...[1, 5, 9].map((at) => viewProjection[at]));
    return AXES.map((_, axis) => Math.abs(inWorld) / Math.hypot(...this.wayOf(axis)));
  }

  /** How each axis runs in the picture at a point. The length is 1 for one that lies across the line of sight. */
  headings(point: number[]): number[][] {
    const [x, y] = this.pixelOf(point);
    return this.pixelSizes(point).map((size, axis) => {
      const ahead = this.pixelOf(addScaled(point, AXES[axis], size));
      return [ahead[0] - x, ahead[1] - y];
    });
  }

  /** Where a point gets to on its way to a pixel: along one axis, along two, or with three in the plane of the picture. */
  slide(point: number[], axes: number[], pixel: number[]): number[] | undefined {
    const from = transformPoint(this.toWorld, point);
    const ways = axes.map((axis) => this.wayOf(axis));
    const { view } = this.camera;
    const ray = this.rayAt(pixel);
    if (!ray) return;
    if (axes.length < 2) return this.slideAlong(from, unit(ways[0]), pixel);
    const normal = unit(axes.length > 2 ? [view[2], view[6], view[10]] : cross([], ways[0], ways[1]));
    const sight = this.rayAt(this.pixelOf(point))?.direction ?? ray.direction;
    if (Math.abs(dot(normal, sight)) < EDGE_ON)
      return this.slideAlong(from, unit(cross([], normal, sight)), pixel);
    // Past the horizon, the plane lies behind the camera.
    if (dot(normal, ray.direction) * dot(normal, sight) <= 0) return;
    const distance = dot(subtract([], from, ray.origin), normal) / dot(normal, ray.direction);
    return transformPoint(this.fromWorld, addScaled(ray.origin, ray.direction, distance));
  }

  /** The point of a line in the world that is nearest to a pixel in the picture. */
  private slideAlong(from: number[], way: number[], pixel: number[]): number[] | undefined {
    const { toPixels, direction } = this.rayAt(pixel)!;
    const [x, y, , w] = transformMat4([], [...from, 1], toPixels) as number[];
    const [dx, dy, , dw] = transformMat4([], [...way, 0], toPixels) as number[];
    const heading = [dx * w - x * dw, dy * w - y * dw];
    const distance = -(x * heading[0] + y * heading[1]) / (dx * heading[0] + dy * heading[1]);
    const isEndOn = Math.hypot(...cross([], way, direction)) < EDGE_ON;
    if (!isEndOn && Number.isFinite(distance) && w + distance * dw > 0)
      return transformPoint(this.fromWorld, addScaled(from, way, distance));
  }

  private wayOf(axis: number): number[] {
    return [...this.toWorld.subarray(axis * 4, axis * 4 + 3)];
  }
}
