import type { Viewport } from '../elements/viewport.js';
import { transformPoint } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import { cast } from '../picking/cast.js';
import { rayThrough } from '../picking/ray.js';
import type { Camera } from '../scene/camera.js';
import type { Spot } from './steering.js';

/** The point in view space that shows at a spot, so deep in the picture. */
export const pointAt = ({ projection: p }: Camera, [x, y]: Spot, depth: number): number[] =>
  p[11]
    ? [((x + p[8]) / p[0]) * depth, ((y + p[9]) / p[5]) * depth, -depth]
    : [(x - p[12]) / p[0], (y - p[13]) / p[5], -depth];

/** A way in view space, as one in the world. */
export const inWorld = ({ view }: Camera, [x, y, z]: number[]): number[] =>
  [0, 4, 8].map((at) => view[at] * x + view[at + 1] * y + view[at + 2] * z);

/** The depth of what shows at a spot. With `beyond`, that of the first thing deeper than this. */
export function depthAt(viewport: Viewport, spot: Spot, beyond?: number): number | undefined {
  const { scene, camera } = viewport.renderView();
  const ray = rayThrough(camera, spot, [viewport.box.width, viewport.box.height]);
  if (!ray) return;
  const depthOf = (point: number[]): number => -transformPoint(camera.view, point)[2];
  if (beyond) {
    const start = depthOf(ray.origin);
    const skipped = (beyond - start) / (depthOf(addScaled(ray.origin, ray.direction, 1)) - start);
    ray.origin = addScaled(ray.origin, ray.direction, Math.max(0, skipped));
  }
  const hit = cast(scene, ray);
  return hit && depthOf(hit.point);
}
