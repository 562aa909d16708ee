import { mirrors } from '../math/matrices.js';
import { reachesInside } from '../math/planes.js';
import { boundingSphere, newSphere } from '../math/spheres.js';
import type { Batch } from '../scene/batch.js';
import { usesAlpha } from '../scene/material.js';
import { blended } from './blending.js';
import { frustumOf, isFrustumCulled } from './culling.js';
import { depthRanker } from './depth-rank.js';
import type { Frame } from './frame.js';
import type { RenderQueue } from './queue.js';
import { BY_DEPTH, IN_TAG_ORDER, OPAQUE, SortBuffer } from './sort-buffer.js';

// Instance-by-instance drawing, for batches that are transparent, mirrored, drawn in the order of their tags or mostly out of view.

const sharedBuffer = new SortBuffer();
const sphere = newSphere();

/** A texture's opaque texels go with the opaque meshes. Its soft edges follow, and fail the depth test elsewhere. */
const OPAQUE_TEXELS = [0.998, 1];

const goesByTag = ({ material }: Batch): boolean => !material.depthTest || Array.isArray(material.blend);

/** The place of the last tag that is drawn with the depth test. */
function lastTestedTag(batches: Batch[]): number {
  let last = -1;
  for (const batch of batches)
    if (!goesByTag(batch)) for (const { mesh } of batch.ranges) last = Math.max(last, mesh.order);
  return last;
}

/** Adds the draws of these batches to a queue. */
export function sortInstances(batches: Batch[], queue: RenderQueue, frame: Frame): void {
  const { scene, camera, sortBuffer = sharedBuffer } = frame;
  if (batches.some(goesByTag)) scene.sort();
  // A mesh with no depth test is covered by the tags after it, so then all opaque meshes go by their tags.
  const allByTag = batches.some((batch) => !batch.material.depthTest);
  if (allByTag) for (const { batch } of queue.opaque.splice(0)) batches.push(batch);
  const lastTested = allByTag ? lastTestedTag(batches) : -1;
  const rank = depthRanker(camera);
  const planes = frustumOf(camera);

  batches.forEach((batch, index) => {
    const { material, geometry, worldMatrices, instances, hasPixelAlpha } = batch;
    const frustum = isFrustumCulled(batch) ? planes : [];
    const canFade = usesAlpha(material);
    const byTag = goesByTag(batch);
    const allBlend = material.blend !== 'normal' || batch.isGlass || (canFade && geometry.transparent);
    let seen = false;
    // Writing instances only ever sets these, and here every instance is looked at.
    batch.hasMirrored = batch.hasFaded = false;
    for (const { mesh, start, count } of batch.ranges)
      for (let instance = start; instance < start + count; instance++) {
        const mirrored = mirrors(worldMatrices, instance * 16);
        const faded = canFade && instances.alphaOf(instance) < 1;
        batch.hasMirrored ||= mirrored;
        batch.hasFaded ||= faded;
        boundingSphere(sphere, geometry.bounds, worldMatrices, instance * 16);
        if (!reachesInside(frustum, sphere)) continue;
        seen = true;
        if (byTag) {
          const stage = !material.depthTest && mesh.order < lastTested ? OPAQUE : IN_TAG_ORDER;
          sortBuffer.add(index, instance, stage, mesh.order);
          continue;
        }
        if (!allBlend && !faded)
          sortBuffer.add(index, instance, OPAQUE, allByTag ? mesh.order : index * 2 + +mirrored);
        if (allBlend || faded || hasPixelAlpha)
          sortBuffer.add(index, instance, BY_DEPTH, rank(batch, instance, sphere));
      }
    if (!seen) queue.culled++;
  });
  sortBuffer.drain(batches, (run, stage) => {
    const { material, hasPixelAlpha } = run.batch;
    if (stage !== OPAQUE) return queue[stage === BY_DEPTH ? 'transparent' : 'inTagOrder'].push(run);
    if (!material.depthTest) return queue.opaque.push(...blended([run]));
    if (hasPixelAlpha) run.alphaTest = OPAQUE_TEXELS;
    queue.opaque.push(run);
  });
}
