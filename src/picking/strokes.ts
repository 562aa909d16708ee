import { multiply } from 'gl-matrix/esm/mat4.js';
import { transformMat4 } from 'gl-matrix/esm/vec3.js';
import { lerp, transformMat4 as transform4 } from 'gl-matrix/esm/vec4.js';
import { buildBvh, type Bvh } from '../geometry/bvh.js';
import { cornerIndices } from '../geometry/corners.js';
import type { Geometry } from '../geometry/geometry.js';
import { clamp } from '../math/vectors.js';
import { distanceAlong, planesAround, type Ray } from './ray.js';
import type { Contact } from './surfaces.js';
import { visitWithin } from './tree.js';

interface Tree extends Bvh {
  corners: Uint16Array | Uint32Array;
  version?: number;
}

const trees = new WeakMap<Geometry, Tree>();

function treeOf(geometry: Geometry): Tree {
  const { positions, version } = geometry;
  let tree = trees.get(geometry);
  if (!tree || tree.version !== version) {
    const corners = cornerIndices(geometry);
    trees.set(geometry, (tree = { ...buildBvh(positions, corners), corners, version }));
  }
  return tree;
}

/** How far from a to b, in the world, the segment passes closest to the ray on the screen; NaN if out of reach. */
function closestShare(a: number[], b: number[], reach: number): number {
  const [aheadA, aheadB] = [a[2] + a[3], b[2] + b[3]];
  if (aheadA < 0 && aheadB < 0) return NaN;
  // What lies behind the near plane has no place on the screen.
  const cut = aheadA / (aheadA - aheadB);
  const [from, to] = [aheadA < 0 ? cut : 0, aheadB < 0 ? cut : 1];
  const [p, q] = [from, to].map((share) => lerp([], a, b, share));
  const [x, y] = [p[0] / p[3], p[1] / p[3]];
  const [dx, dy] = [q[0] / q[3] - x, q[1] / q[3] - y];
  const onScreen = clamp(-(x * dx + y * dy) / (dx * dx + dy * dy) || 0);
  if (Math.hypot(x + dx * onScreen, y + dy * onScreen) > reach) return NaN;
  return from + ((to - from) * onScreen * p[3]) / (onScreen * p[3] + (1 - onScreen) * q[3]);
}

/** The nearest line segment or point within `reach` CSS pixels of the ray, at a place that `isShown`. */
export function meetStroke(
  ray: Ray,
  geometry: Geometry,
  model: number[],
  reach: number,
  isShown: (point: number[]) => boolean,
): Contact | undefined {
  const { positions, uvs } = geometry;
  const toPixels = multiply([], ray.toPixels, model);
  const pixelsPerUnit = Math.hypot(ray.toPixels[1], ray.toPixels[5], ray.toPixels[9]);
  let nearest: Contact | undefined;
  const tree = treeOf(geometry);
  // Faces the viewer, and moves up to each stroke that is found.
  const behind = [0, 4, 8, 12].map((at) => toPixels[at + 3] - toPixels[at + 2]);
  visitWithin(tree, [...planesAround(toPixels, reach), behind], (stroke) => {
    const ends = [tree.corners[stroke * 3], tree.corners[stroke * 3 + 1]];
    const [a, b] = ends.map((end) => [positions[end * 3], positions[end * 3 + 1], positions[end * 3 + 2], 1]);
    const [p, q] = [a, b].map((end) => transform4([], end, toPixels) as number[]);
    const share = closestShare(p, q, reach);
    if (isNaN(share)) return;
    const point = transformMat4([], lerp([], a, b, share), model) as number[];
    if (!isShown(point)) return;
    // It counts as nearer by its own width, as it is drawn, so that a line on a surface can be hit.
    const lift = (2 * reach * (p[3] + (q[3] - p[3]) * share)) / pixelsPerUnit;
    const distance = distanceAlong(ray, point) - lift;
    if (nearest && nearest.distance <= distance) return;
    const uv = uvs && [0, 1].map((k) => uvs[ends[0] * 2 + k] * (1 - share) + uvs[ends[1] * 2 + k] * share);
    nearest = { distance, point, normal: ray.direction.map((part) => 0 - part), uv };
    const [, , z, w] = lerp([], p, q, share);
    behind.forEach((_, k) => (behind[k] = (toPixels[k * 4 + 3] * z) / w - toPixels[k * 4 + 2]));
  });
  return nearest;
}
