import { buildBvh, type Bvh } from '../geometry/bvh.js';
import { deferred } from '../geometry/deferred.js';
import type { Box } from '../math/bounds.js';
import { reachesInside, type Plane } from '../math/planes.js';
import { boundingSphere, newSphere, type Sphere } from '../math/spheres.js';
import type { Batch, InstanceRange } from '../scene/batch.js';
import { visitWithin } from './tree.js';

/** Fewer instances than this are quicker to go through one by one. */
const MANY = 512;
/** A tree costs about this many plain searches. */
const PATIENCE = 8;
/** Spheres grow by this factor, so that rounding loses none that is only touched. */
const SLACK = 1 + 1e-6;

interface Index {
  tree: Bvh;
  /** The range of each instance. */
  owners: InstanceRange[];
}

/** By the batch's box, which is another whenever an instance's sphere has changed. */
const indexes = new WeakMap<Box, () => Index | undefined>();

/** To the tree, the box round an instance's sphere is a triangle of its least corner and its greatest. */
function buildIndex({ geometry, worldMatrices, ranges, count }: Batch): Index {
  const corners = new Float32Array(count * 6);
  const owners: InstanceRange[] = [];
  const sphere = newSphere();
  for (const range of ranges)
    for (let instance = range.start; instance < range.start + range.count; instance++) {
      boundingSphere(sphere, geometry.bounds, worldMatrices, instance * 16);
      for (let k = 0; k < 6; k++)
        corners[instance * 6 + k] =
          sphere[k % 3] + (sphere[3] * SLACK + Math.abs(sphere[k % 3]) * (SLACK - 1)) * (k < 3 ? -1 : 1);
      owners[instance] = range;
    }
  const triangles = new Uint32Array(count * 3).map((_, k) => Math.floor(k / 3) * 2 + Math.sign(k % 3));
  return { tree: buildBvh(corners, triangles), owners };
}

function indexOf(batch: Batch): Index | undefined {
  if (batch.count < MANY) return;
  const { box } = batch;
  if (!indexes.has(box))
    indexes.set(
      box,
      deferred(PATIENCE, () => buildIndex(batch)),
    );
  return indexes.get(box)!();
}

/** Visits the instances whose bounding spheres reach inside all the planes. */
export function visitInstances(
  batch: Batch,
  planes: Plane[],
  visit: (range: InstanceRange, instance: number, sphere: Sphere) => void,
): void {
  const { geometry, worldMatrices } = batch;
  const sphere = newSphere();
  const test = (range: InstanceRange, instance: number): void => {
    boundingSphere(sphere, geometry.bounds, worldMatrices, instance * 16);
    sphere[3] *= SLACK;
    if (reachesInside(planes, sphere) && !isNaN(sphere[0] + sphere[3])) visit(range, instance, sphere);
  };
  const index = indexOf(batch);
  if (index) visitWithin(index.tree, planes, (instance) => test(index.owners[instance], instance));
  else
    for (const range of batch.ranges)
      for (let instance = range.start; instance < range.start + range.count; instance++)
        test(range, instance);
}
