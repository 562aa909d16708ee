import { distance, dot, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { GlArrow } from '../elements/tags/classroom.js';
import { TRIANGLES } from '../geometry/geometry.js';
import { transformPoint } from '../math/matrices.js';
import { clamp, mix, unit } from '../math/vectors.js';
import { hitsAlong, type RayHit } from '../picking/cast.js';
import { distanceAlong, rayThrough, type Ray } from '../picking/ray.js';
import { meetSurface } from '../picking/surfaces.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import { instanceMatrix } from '../scene/drawn-vertices.js';
import type { MeshNode } from '../scene/nodes.js';
import { posedGeometry } from '../scene/posed-geometry.js';
import type { Scene } from '../scene/scene.js';

// What stands in front of a point. A label is dimmed by any of it, but for the thing that it names.

/** A label names an arrow that passes within this share of its own length, and a rod whose axis does. */
const ARROW_REACH = 0.3;
const ROD_REACH = 0.01;
/** A point less deep than this share of a body's width is on its surface, like a town on a globe. */
const SKIN = 0.05;
/** Of bodies that hold one point, those this many times as wide as the smallest are cases around it. */
const CASE_RATIO = 2;
/** Three ways at right angles. They are askew, so that none runs along the seam of a shape. */
const CHORDS = [
  [2, 3, 6],
  [3, -6, 2],
  [6, 2, -3],
].map((way) => unit(way));

const isSolid = ({ geometry, instances }: Batch, instance: number): boolean =>
  geometry.mode >= TRIANGLES && instances.alphaOf(instance) > 0.5;

/** Whether what was hit is an arrow or a rod that runs by the point. */
function runsBy({ mesh, index }: RayHit, point: number[]): boolean {
  const { primitives, stretch } = mesh;
  const isArrow = mesh.tag instanceof GlArrow;
  if (!isArrow && !stretch) return false;
  const tail = transformPoint(instanceMatrix(primitives[0], index), [0, -0.5, 0]);
  const tip = transformPoint(instanceMatrix(primitives.at(-1)!, index), [0, 0.5, 0]);
  const way = subtract([], tip, tail);
  const nearest = mix(tail, tip, clamp(dot(subtract([], point, tail), way) / dot(way, way)));
  return distance(nearest, point) <= distance(tail, tip) * (isArrow ? ARROW_REACH : ROD_REACH);
}

/** How far a ray goes before it meets either side of the copy that was hit. */
function distanceToWall({ mesh, index }: RayHit, ray: Ray): number {
  let nearest = Infinity;
  for (const primitive of mesh.primitives) {
    if (primitive.geometry.mode < TRIANGLES) continue;
    const geometry = posedGeometry(primitive, mesh.scene!);
    const wall = meetSurface(ray, geometry, [...instanceMatrix(primitive, index)], {
      side: 'both',
      clockwise: false,
    });
    nearest = Math.min(nearest, wall?.distance ?? Infinity);
  }
  return nearest;
}

/** The width of the copy that was hit, if the ray's origin is well inside it. */
function widthAround(hit: RayHit, ray: Ray): number | undefined {
  let width = 0;
  for (const way of CHORDS) {
    const ahead = distanceToWall(hit, { ...ray, direction: way });
    if (ahead === Infinity) return;
    const behind = distanceToWall(hit, { ...ray, direction: unit(way, -1) });
    if (Math.min(ahead, behind) < SKIN * (ahead + behind)) return;
    width = Math.max(width, ahead + behind);
  }
  return width;
}

/** The line of sight that ends just short of a point. */
function rayTo(camera: Camera, point: number[]): Ray | undefined {
  const { viewProjection, eye } = camera;
  const ray = rayThrough(camera, transformMat4([], point, viewProjection) as number[], [2, 2]);
  if (!ray) return;
  // A point on a surface is not covered by it, even where flat triangles stand for a curved one.
  ray.far = distanceAlong(ray, point) - Math.abs(distanceAlong({ ...ray, origin: eye }, point)) / 200;
  return ray;
}

/** Whether a surface that is more than half opaque stands between the camera and a point. */
export function isHidden(scene: Scene, camera: Camera, point: number[]): boolean {
  const ray = rayTo(camera, point);
  return !!ray && !hitsAlong(scene, ray, isSolid).next().done;
}

/** Whether the line of sight through a point meets a side of a mesh that is drawn. */
export function isInLine(mesh: MeshNode, camera: Camera, point: number[]): boolean {
  const ray = rayTo(camera, point);
  const hits = ray ? [...hitsAlong(mesh.scene!, { ...ray, far: Infinity }, () => true)] : [];
  return hits.some((hit) => hit.mesh.tag === mesh.tag);
}

/** Whether a label's point is hidden by something that the label does not name. */
export function isCovered(scene: Scene, camera: Camera, point: number[]): boolean {
  const ray = rayTo(camera, point);
  if (!ray) return false;
  const widths: number[] = [];
  for (const hit of hitsAlong(scene, ray, isSolid)) {
    if (runsBy(hit, point)) continue;
    const width = widthAround(hit, { ...ray, origin: point });
    if (width === undefined) return true;
    widths.push(width);
  }
  return widths.some((width) => width > CASE_RATIO * Math.min(...widths));
}
