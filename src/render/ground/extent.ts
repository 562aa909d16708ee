import { emptyBox, growBox, type Bounds, type Box } from '../../math/bounds.js';
import type { Matrices } from '../../math/matrices.js';
import { heightOver } from '../../math/plane-cuts.js';
import { boundingSphere, newSphere, reachAlong } from '../../math/spheres.js';
import type { Batch } from '../../scene/batch.js';
import type { Region } from '../../scene/clip.js';
import type { Primitive } from '../../scene/primitives.js';
import type { Scene } from '../../scene/scene.js';
import { casts } from '../shadows/casters.js';
import { lowestKept } from './lowest-kept.js';

/** Two unit vectors along the floor, and the one that points up from it. Boxes here are measured along these. */
export type FloorAxes = number[][];

/** What finding the lowest point may cost. Boxes stand in for what it does not get to. */
export interface Search {
  /** How many vertices it may still look at. */
  budget: number;
  /** It looks at evenly spread vertices of an instance, no more than this many. */
  detail: number;
  /** Nothing above this height is of interest. */
  below: number;
  verticesOf(primitive: Primitive): Float32Array;
}

const sphere = newSphere();

export const castsOnFloor = (batch: Batch): boolean => casts(batch) && !batch.geometry.isTrail;

const strideOf = (vertices: Float32Array, { detail }: Search): number =>
  Math.ceil(vertices.length / 3 / detail || 1);

/** Whether the sphere's middle is more than `depth` inside a region. */
const holdsSphere = (region: Region, depth: number): boolean =>
  region.every((plane) => heightOver(plane, sphere) > depth);

/** The least height of some vertices, after the matrix that starts at `at`. */
function lowestVertex(vertices: Float32Array, m: Matrices, at: number, up: number[], search: Search): number {
  const [x, y, z, offset] = [0, 4, 8, 12].map(
    (k) => m[at + k] * up[0] + m[at + k + 1] * up[1] + m[at + k + 2] * up[2],
  );
  const step = 3 * strideOf(vertices, search);
  let lowest = Infinity;
  for (let k = 0; k < vertices.length; k += step) {
    const height = x * vertices[k] + y * vertices[k + 1] + z * vertices[k + 2];
    if (height < lowest) lowest = height;
  }
  search.budget -= vertices.length / step;
  return (lowest + offset) / m[at + 15];
}

/** The same for what some regions leave. Past the budget, the instance's caps stand in for it. */
function lowestUncut(
  primitive: Primitive,
  matrix: Matrices,
  regions: Region[],
  up: number[],
  search: Search,
): number {
  if (search.budget <= 0) return Infinity;
  const vertices = search.verticesOf(primitive);
  const stride = strideOf(vertices, search);
  search.budget -= vertices.length / 3 / stride;
  return lowestKept(primitive.geometry, vertices, matrix, regions, [...up, 0], stride) / matrix[15];
}

/** Whether a matrix stands a box on one of its faces, which some vertex then touches. */
function isLevel(m: Matrices, at: number, up: number[]): boolean {
  const axis = up.findIndex(Boolean);
  return +!m[at + axis] + +!m[at + 4 + axis] + +!m[at + 8 + axis] >= 2;
}

/**
 * The box around all that casts, as it is now. Its bottom is exact where that lies under `search.below`: a box
 * alone would leave a turned, skinned or cut mesh floating.
 */
export function extentOf(scene: Scene, axes: FloorAxes, search: Search): Box {
  const box = emptyBox();
  const along = (point: ArrayLike<number>, [x, y, z]: number[]): number =>
    point[0] * x + point[1] * y + point[2] * z;

  function add(primitive: Primitive, bounds: Bounds, matrices: Matrices, at: number): void {
    boundingSphere(sphere, bounds, matrices, at);
    if (!Number.isFinite(sphere[0] + sphere[1] + sphere[2] + sphere[3])) return;
    const cuts = primitive.material.clip?.cuts?.regions.filter((region) => holdsSphere(region, -sphere[3]));
    if (cuts?.some((region) => holdsSphere(region, sphere[3]))) return;
    for (let k = 0; k < 3; k++) {
      const middle = along(sphere, axes[k]);
      const reach = reachAlong(sphere, bounds, matrices, at, axes[k]);
      let least = middle - reach;
      const isInDoubt = k === 2 && least < box[2] && least < search.below;
      if (isInDoubt && cuts?.length)
        least = Math.max(
          least,
          lowestUncut(primitive, matrices.subarray(at, at + 16), cuts, axes[2], search),
        );
      else if (isInDoubt && search.budget > 0 && (primitive.posed || !isLevel(matrices, at, axes[2])))
        least = Math.max(least, lowestVertex(search.verticesOf(primitive), matrices, at, axes[2], search));
      box[k] = Math.min(box[k], least);
      box[k + 3] = Math.max(box[k + 3], middle + reach);
    }
  }

  // Axes stand for all that is in them.
  for (const corner of scene.subjects.axes?.cornersIn(scene) ?? [])
    growBox(
      box,
      axes.map((axis) => along(corner, axis)),
      0,
    );
  for (const batch of scene.batches.values()) {
    if (!castsOnFloor(batch) || batch.material.clip?.cube) continue;
    const { geometry, worldMatrices } = batch;
    for (const { mesh, primitive, start, count } of batch.ranges) {
      const bounds = mesh.source!.bulkOf?.(geometry, mesh) ?? geometry.bounds;
      for (let k = start; k < start + count; k++) add(primitive, bounds, worldMatrices, k * 16);
    }
  }
  return box;
}
