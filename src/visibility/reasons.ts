import { cross, distance, dot, length } from 'gl-matrix/esm/vec3.js';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { topologyOf, type Geometry } from '../geometry/geometry.js';
import { triangleIndices } from '../geometry/primitives.js';
import { boundsOf, boxCorners } from '../math/bounds.js';
import { inverse } from '../math/inverse.js';
import { mirrors, product, transformPoint, type Matrix } from '../math/matrices.js';
import { reachesInside } from '../math/planes.js';
import { newSphere } from '../math/spheres.js';
import type { EmptyReason } from '../problems/catalog/empty-picture.js';
import { frustumOf, isFrustumCulled, visibilityOf } from '../render/culling.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import type { Scene } from '../scene/scene.js';

/** So many instances of a scene, and triangles of an instance, stand for all of them. */
const MAX_PROBES = 64;
/** A shape that is less wide than this may fall between the pixels' samples. */
const LEAST_PIXELS = 1;
/** The sine of the angle below which a face counts as seen from its edge. */
const LEAST_SLANT = 1e-5;

const inClipSpace = (point: number[], toClip: Matrix): number[] =>
  transformMat4([], [...point, 1], toClip) as number[];

/** What a camera makes of a scene. */
export interface Outlook {
  scene: Scene;
  camera: Camera;
  width: number;
  height: number;
}

/** For some of a geometry's triangles: 1 if it runs counter-clockwise on the screen, else -1. Those with no area are left out. */
function windings(geometry: Geometry, toClip: Matrix): number[] {
  const corners = triangleIndices(geometry);
  const found: number[] = [];
  for (let at = 0; at < corners.length; at += 3 * Math.ceil(corners.length / 3 / MAX_PROBES)) {
    // With w as the third coordinate, the determinant has the right sign for corners behind the eye too.
    const [a, b, c] = [0, 1, 2].map((k) => {
      const start = corners[at + k] * 3;
      const [x, y, , w] = inClipSpace([...geometry.positions.subarray(start, start + 3)], toClip);
      return [x, y, w];
    });
    const volume = dot(a, cross([], b, c));
    if (Math.abs(volume) > LEAST_SLANT * length(a) * distance(a, b) * distance(a, c))
      found.push(Math.sign(volume));
  }
  return found;
}

/** Why an instance may show nothing. */
function reasonFor(batch: Batch, instance: number, { camera, width, height }: Outlook): EmptyReason {
  const { geometry, material, instances } = batch;
  if (material.customShader?.movesVertices) return 'unknown';
  const { min, max } = geometry.bounds;
  const model = batch.worldMatrixOf(instance);
  const toClip = product(camera.viewProjection, model);
  const corners = boxCorners(min, max).map((corner) => inClipSpace(corner, toClip));
  const allPast = (axis: number, sign: number): boolean =>
    corners.every((corner) => corner[axis] * sign > corner[3]);
  const topology = topologyOf(geometry);
  const isPoint = corners.every((corner) => corner.every((part, k) => part === corners[0][k]));
  if (isPoint && topology !== 'points') return 'no-size';
  if (corners.every(([, , , w]) => w <= 0)) return 'behind';
  if (allPast(2, -1)) return 'near';
  if (allPast(2, 1)) return 'far';
  if ([0, 1].some((axis) => allPast(axis, 1) || allPast(axis, -1))) return 'beside';
  if (instances.alphaOf(instance) <= 0) return 'see-through';
  if (topology !== 'triangles' && instances.sizeOf(instance) <= 0) return 'no-size';
  if (topology !== 'points' && corners.every(([, , , w]) => w > 0)) {
    const seen = boundsOf(
      corners.flatMap(([x, y, , w]) => [(x / w) * (width / 2), (y / w) * (height / 2), 0]),
    );
    if (seen.radius < LEAST_PIXELS) return 'tiny';
  }
  if (topology !== 'triangles') return 'unknown';
  const turns = windings(geometry, toClip);
  if (!turns.length) return 'edge-on';
  const isReversed = (mirrors(model) !== material.clockwise) !== !!camera.mirrored;
  const shown = (material.side === 'front') !== isReversed ? 1 : -1;
  if (material.side === 'both' || turns.includes(shown)) return 'unknown';
  const toObject = inverse(model);
  const eye = toObject && transformPoint(toObject, camera.eye);
  return eye?.every((part, k) => part > min[k] && part < max[k]) ? 'inside' : 'back-faces';
}

/** The reasons of some instances, spread evenly over the scene. */
function* probe(outlook: Outlook): Generator<EmptyReason> {
  const { batches } = outlook.scene;
  const step = Math.ceil(batches.totals.instances / MAX_PROBES);
  let instance = 0;
  for (const batch of batches.values()) {
    for (; instance < batch.count; instance += step) yield reasonFor(batch, instance, outlook);
    instance -= batch.count;
  }
}

/** Whether some instance has no known reason to show nothing. */
export function shouldShow(outlook: Outlook): boolean {
  for (const reason of probe(outlook)) if (reason === 'unknown') return true;
  return false;
}

/** The reasons that a scene's instances have for showing nothing, the most common first. */
export function reasonsIn(outlook: Outlook): EmptyReason[] {
  const counts = new Map<EmptyReason, number>();
  for (const reason of probe(outlook)) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([reason]) => reason);
}

/** Whether every instance lies outside the view volume. */
export function isAllCulled({ scene, camera }: Outlook): boolean {
  const frustum = frustumOf(camera);
  const sphere = newSphere();
  for (const batch of scene.batches.values()) {
    if (!isFrustumCulled(batch)) return false;
    if (visibilityOf(batch, frustum) === 'outside') continue;
    for (let instance = 0; instance < batch.count; instance++) {
      batch.sphereOf(instance, sphere);
      if (reachesInside(frustum, sphere)) return false;
    }
  }
  return true;
}
