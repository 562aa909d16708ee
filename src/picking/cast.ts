import { keeps, keptSpans, regionsOf } from '../clipping/kept.js';
import { TRIANGLES } from '../geometry/geometry.js';
import { FAR } from '../math/far.js';
import { addScaled } from '../math/vectors.js';
import type { Batch, InstanceRange } from '../scene/batch.js';
import type { MeshNode } from '../scene/nodes.js';
import { posedGeometry } from '../scene/posed-geometry.js';
import type { Scene } from '../scene/scene.js';
import { visitInstances } from './instances.js';
import { distanceAlong, planesAround, type Ray } from './ray.js';
import { meetStroke } from './strokes.js';
import { meetSurface, type Contact } from './surfaces.js';

export interface RayHit extends Contact {
  mesh: MeshNode;
  /** Which instance of the mesh. */
  index: number;
  /** On a cap, its place among those in its plane. */
  layer?: number;
}

/** An instance whose bounding sphere the ray enters at `entry`. */
interface Candidate {
  range: InstanceRange;
  instance: number;
  entry: number;
}

/** Thin lines and small points can be hit from this many CSS pixels away. */
const MIN_REACH = 3;
/** Distances that differ by less than this share are in one plane. */
const SAME_PLANE = 1e-6;
/** A cap lies a little behind its plane, and further for a larger solid. */
const SAME_CUT = 1e-4;

const reachOf = ({ instances }: Batch, instance: number): number =>
  Math.max(MIN_REACH, instances.sizeOf(instance) / 2);

function candidatesIn(batch: Batch, ray: Ray, found: Candidate[]): void {
  const { geometry, count } = batch;
  if (geometry.isTrail) return;
  const stroked = geometry.mode < TRIANGLES;
  let reach = 0;
  for (let instance = 0; stroked && instance < count; instance++)
    reach = Math.max(reach, reachOf(batch, instance));
  visitInstances(batch, planesAround(ray.toPixels, reach), (range, instance, sphere) => {
    const entry = distanceAlong(ray, [sphere[0], sphere[1], sphere[2]]) - sphere[3];
    found.push({ range, instance, entry: stroked ? -Number.MAX_VALUE : entry });
  });
}

/** From near to far. */
function candidatesAlong(scene: Scene, ray: Ray): Candidate[] {
  const candidates: Candidate[] = [];
  for (const batch of scene.batches.values()) candidatesIn(batch, ray, candidates);
  return candidates.sort((a, b) => a.entry - b.entry);
}

/** What is cut off must not stand in the way of what is drawn behind it. */
function contactWith(
  ray: Ray,
  { range: { batch, mesh, primitive }, instance }: Candidate,
): Contact | undefined {
  const model = [...batch.worldMatrixOf(instance)];
  const geometry = posedGeometry(primitive, mesh.scene!);
  const { clip } = batch.material;
  const isShown = (point: number[]): boolean => keeps(clip, point, model);
  if (geometry.mode < TRIANGLES) return meetStroke(ray, geometry, model, reachOf(batch, instance), isShown);
  for (const [entry] of keptSpans(regionsOf(clip), ray.origin, ray.direction, Infinity)) {
    const origin = addScaled(ray.origin, ray.direction, entry);
    const contact = meetSurface({ ...ray, origin }, geometry, model, batch.material);
    if (!contact) return;
    if (isShown(contact.point)) return { ...contact, distance: distanceAlong(ray, contact.point) };
  }
}

function meet(ray: Ray, candidate: Candidate): RayHit | undefined {
  const { range, instance } = candidate;
  const { batch, mesh, start } = range;
  const contact = contactWith(ray, candidate);
  if (!contact || !(contact.distance <= ray.far)) return;
  return mesh.capOf
    ? { ...contact, ...mesh.capOf, layer: batch.instances.layerOf(instance) }
    : { ...contact, mesh, index: instance - start };
}

/** What is drawn in front along a ray. */
export function cast(scene: Scene, ray: Ray): RayHit | undefined {
  const isLater = (a: RayHit, b: RayHit): boolean => {
    scene.sort();
    return ((a.layer ?? 0) - (b.layer ?? 0) || a.mesh.order - b.mesh.order || a.index - b.index) > 0;
  };
  let nearest: RayHit | undefined;
  /** Of those with no depth test, which cover the tags before them. */
  let latest: RayHit | undefined;
  for (const candidate of candidatesAlong(scene, ray)) {
    const { depthTest } = candidate.range.batch.material;
    // Matrices are exact far out, so their rounding grows no further.
    const slack = nearest
      ? (nearest.layer || candidate.range.mesh.capOf ? SAME_CUT : SAME_PLANE) *
        (Math.abs(nearest.distance) + Math.min(Math.hypot(...nearest.point), FAR))
      : 0;
    if (depthTest && nearest && candidate.entry > nearest.distance + slack) continue;
    const hit = meet(ray, candidate);
    if (!hit) continue;
    const gain = (nearest?.distance ?? Infinity) - hit.distance;
    if (!depthTest) latest = !latest || isLater(hit, latest) ? hit : latest;
    else if (gain > slack || (gain >= -slack && isLater(hit, nearest!))) nearest = hit;
  }
  return latest && (!nearest || isLater(latest, nearest)) ? latest : nearest;
}

/** Where a ray first meets each of the instances that count, in no order. */
export function* hitsAlong(
  scene: Scene,
  ray: Ray,
  counts: (batch: Batch, instance: number) => boolean,
): Generator<RayHit> {
  for (const candidate of candidatesAlong(scene, ray)) {
    const hit =
      candidate.entry <= ray.far && counts(candidate.range.batch, candidate.instance) && meet(ray, candidate);
    if (hit) yield hit;
  }
}
