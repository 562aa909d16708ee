import { distance } from 'gl-matrix/esm/vec3.js';
import { framesItself } from '../elements/frames-itself.js';
import { isPlainlyInView } from '../elements/plainly-in-view.js';
import type { Viewport } from '../elements/viewport.js';
import { boundsOf, boxCorners } from '../math/bounds.js';
import { longestSide, POLE_HEIGHT, POLE_ROOM, quantileBox, TAIL } from '../math/quantiles.js';
import { newSphere } from '../math/spheres.js';
import { clamp, mix } from '../math/vectors.js';
import type { RenderView } from '../render/frame.js';
import { POSITION } from '../scene/dirty.js';
import type { Framing } from '../scene/framing.js';
import { isSet } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';

/** An instance with more than this share of the scene's radius is a subject in its own right, wherever it lies. */
const SPECK = 0.01;

const examined = new WeakSet<Framing>();

/** The corners of a box around most of a scene's instances, if a few specks lie far from those. */
function crowdIn({ batches }: Scene): number[][] | undefined {
  const centres = new Float32Array(batches.totals.instances * 3);
  const sphere = newSphere();
  let [at, largest] = [0, 0];
  for (const batch of batches.values())
    for (let instance = 0; instance < batch.count; instance++) {
      batch.sphereOf(instance, sphere);
      for (let k = 0; k < 3; k++) centres[at++] = sphere[k];
      if (sphere[3] > largest) largest = sphere[3];
    }
  const { min, max, radius } = boundsOf(centres);
  const bulk = quantileBox(centres, TAIL);
  const size = longestSide(bulk) + 2 * largest;
  if (!(size > 0 && 2 * radius > size * POLE_HEIGHT && largest < radius * SPECK)) return;
  const room = size * POLE_ROOM;
  const [least, most] = [min, max].map((corner, side) =>
    corner.map((part, k) => clamp(part, bulk[k] - room, bulk[k + 3] + room) + (side ? largest : -largest)),
  );
  return boxCorners(least, most);
}

/**
 * Where a few stray meshes or copies have made an automatic camera back away until all are specks, brings it to the
 * rest. Returns whether it did.
 */
export function frameCrowd(viewport: Viewport, view: RenderView): boolean {
  const { scene, camera, viewNode } = view;
  const { framed } = viewport.cameraState;
  if (!framed || examined.has(framed) || !framesItself(viewport) || isPlainlyInView(view)) return false;
  examined.add(framed);
  // What travels was framed for its whole motion.
  const corners = ![...scene.timed].some(({ timed }) => timed & POSITION) && crowdIn(scene);
  if (!corners) return false;
  const { projection, eye, target } = camera;
  const hasTarget = isSet(viewNode, 'target') || isSet(scene.root!, 'target');
  if (!hasTarget) framed.target = mix(corners[0], corners[7], 0.5);
  const radius = Math.max(...corners.map((corner) => distance(corner, framed.target)));
  const cotangent = Math.max(projection[0], projection[5]) * (projection[11] ? 1 : distance(eye, target));
  framed.distance = radius * Math.hypot(1, cotangent);
  scene.cameraVersion++;
  viewport.invalidate();
  // `ready` draws again after a wait.
  viewport.element.refresh();
  return true;
}
