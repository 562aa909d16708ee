import { boxReach } from '../math/bounds.js';
import { clipPlanes, reachesInside, type Plane } from '../math/planes.js';
import { newSphere } from '../math/spheres.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import { memo } from '../scene/memo.js';

/** The sides of the view volume are let out, for wide lines and large points. */
const LIMITS = [1.1, 1.1, 1];
/** Whether most of a batch is out of view is judged by this many of its instances. */
const PROBES = 16;

const knownPlanes = memo<Plane[]>();
const sphere = newSphere();

export const frustumOf = ({ viewProjection }: Camera): Plane[] =>
  knownPlanes(viewProjection, [], () => clipPlanes(viewProjection, LIMITS));

/** An author's shader may put vertices anywhere. */
export const isFrustumCulled = ({ material }: Batch): boolean => !material.customShader;

export function visibilityOf(batch: Batch, frustum: Plane[]): 'inside' | 'outside' | 'partial' {
  const { box } = batch;
  let visibility: 'inside' | 'partial' = 'inside';
  if (isFrustumCulled(batch))
    for (const plane of frustum) {
      if (boxReach(box, plane, 1) < 0) return 'outside';
      if (boxReach(box, plane, -1) < 0) visibility = 'partial';
    }
  return visibility;
}

export function isMostlyOutside(batch: Batch, frustum: Plane[]): boolean {
  let seen = 0;
  for (let k = 0; k < PROBES; k++) {
    batch.sphereOf(Math.floor(((k * 0.618034) % 1) * batch.count), sphere);
    if (reachesInside(frustum, sphere)) seen++;
  }
  return seen * 2 < PROBES;
}
