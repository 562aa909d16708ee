import { dot } from 'gl-matrix/esm/vec3.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { boxReach } from '../math/bounds.js';
import { heightOver } from '../math/plane-cuts.js';
import type { Plane } from '../math/planes.js';
import { newSphere, reachAlong } from '../math/spheres.js';
import type { Frame } from '../render/frame.js';
import type { Draw } from '../render/queue.js';
import { viewpointOf } from '../render/viewpoint.js';
import type { Batch } from '../scene/batch.js';
import type { Clip } from '../scene/clip.js';

// A shader drops whole pixels, so multisampling does nothing for the rim that a plane leaves on a mesh.

/** Each pixel is kept or dropped. */
export const HARD = 0;
/** A pixel on the rim is blended, by the share of it that is kept. */
export const SOFT = 1;
/** The outside keeps all pixels on the rim, and its cap is drawn over them. It is the front faces, or the back ones. */
export const CAPPED_FRONT = 2;
const CAPPED_BACK = 3;
/** Soft, and the front faces, or the back ones, share the pixels on the rim with a see-through cap. */
export const SHARED_FRONT = 4;
const SHARED_BACK = 5;

/** A draw of the pixels that an opaque draw left out along its soft rims. */
export interface RimDraw extends Draw {
  isRim?: boolean;
}

/** For a geometry whose cuts are all capped: 1 where its triangles run counter-clockwise round the outside, else -1. */
export const cappedWindings = new WeakMap<Geometry, number>();

/** More instances than this are tested together. */
const FEW = 16;

const sphere = newSphere();

function crosses(batch: Batch, plane: Plane): boolean {
  if (batch.material.customShader?.movesVertices) return true;
  if (batch.count > FEW) return boxReach(batch.box, plane) > 0 && boxReach(batch.box, plane, -1) < 0;
  for (let instance = 0; instance < batch.count; instance++) {
    batch.sphereOf(instance, sphere);
    const reach = reachAlong(sphere, batch.geometry.bounds, batch.worldMatrices, instance * 16, plane);
    if (Math.abs(heightOver(plane, sphere)) < reach) return true;
  }
  return false;
}

/** The planes of a clip, in the order in which its shader has them. */
export const planesOf = ({ cube, cuts }: Clip): Plane[] =>
  [...(cube?.regions ?? []), ...(cuts?.regions ?? [])].flat();

/** For each plane of a draw: its kind of rim, and 1 where a face in it makes way for a cap, else -1. */
export function rimsOf({ camera, scene, depthOnly }: Frame, { batch, blend, isRim }: RimDraw): number[][] {
  const { geometry, material } = batch;
  const { cube } = material.clip!;
  const sides = cube?.regions.length ?? 0;
  const blends = !!blend && !isRim;
  const isHard = depthOnly || geometry.mode < TRIANGLES || Array.isArray(material.blend);
  const winding = material.customShader?.movesVertices ? 0 : cappedWindings.get(geometry);
  const viewpoint = winding && viewpointOf(camera);
  const frontIsOutside = (winding === 1) === (material.clockwise === scene.leftHanded);
  return planesOf(material.clip!).map((plane, k) => {
    const isCapped = viewpoint && k >= sides;
    const lean = isCapped ? 1 : -1;
    if (isHard || (k < sides && cube!.anchor) || !(blends || crosses(batch, plane))) return [HARD, lean];
    const facesViewer = !!isCapped && dot(plane, viewpoint) + plane[3] * viewpoint[3] > 0;
    // Glass takes the place of what is behind it, and so cannot be blended.
    if (facesViewer && (!blends || batch.isGlass)) return [frontIsOutside ? CAPPED_FRONT : CAPPED_BACK, lean];
    if (batch.isGlass) return [HARD, lean];
    if (!isCapped || !blends || material.blend !== 'normal') return [SOFT, lean];
    return [frontIsOutside === facesViewer ? SHARED_FRONT : SHARED_BACK, lean];
  });
}
