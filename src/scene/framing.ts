import { dot, normalize, scaleAndAdd } from 'gl-matrix/esm/vec3.js';
import { boxReach } from '../math/bounds.js';
import { boundingSphere, newSphere, reachAlong } from '../math/spheres.js';
import { AXES } from '../math/vectors.js';
import { COPIES, POSITION, PRIMITIVES, ROTATION, SCALE, TRANSFORM } from './dirty.js';
import type { SceneNode } from './node.js';
import { MeshNode } from './nodes.js';
import { isCentred } from './primitives.js';
import type { Scene } from './scene.js';
import { worldMatrix } from './transform.js';

/** Motion is sampled over this many seconds: a whole turn at five degrees a second. */
const SECONDS = 72;
/** What happens in this many seconds is always held. */
export const OPENING = 1;
/** How many times the opening's size a motion may go out and still be held: if it goes on, and if it returns. */
const MAX_FLIGHT = 4;
const MAX_ROUND_TRIP = 32;
const MAX_SAMPLES = 96;
const MAX_INSTANCE_SAMPLES = 2e4;
const MARGIN = 1.2;

function mayTravel(node: SceneNode): unknown {
  if (node.timed & COPIES) return true;
  if (!(node instanceof MeshNode)) return node.timed & (TRANSFORM | PRIMITIVES);
  if (node.primitives[0]?.material.clip?.cube) return false;
  // A centred shape that only turns stays in its sphere.
  return node.timed & ((isCentred(node) ? POSITION | SCALE : TRANSFORM) | PRIMITIVES) || node.source?.refresh;
}

/** Brings the scene to one moment of its motion after another, and then back. */
export function sampleMotion(
  scene: Scene,
  travels: boolean,
  visit: (moment: number) => void,
  start = 0,
): void {
  const { time } = scene;
  const { instances, nested, triangles, steps } = scene.batches.totals;
  let cost = instances + nested + triangles / (triangles > 1e6 ? 1e3 : 1e4) + steps / 1e3;
  for (const { geometry, count } of scene.batches.values()) if (geometry.isTrail) cost -= count;
  const samples = travels ? Math.min(MAX_SAMPLES, 3 + MAX_INSTANCE_SAMPLES / cost) : 1;
  scene.sampling = true;
  for (let sample = 0; sample < samples; sample++) {
    // Steps of the golden ratio fall in time with no period. Squared, they look closest at the start.
    const moment = [0, OPENING, SECONDS][sample] ?? (((sample - 2) * 0.618034) % 1) ** 2 * SECONDS;
    if (travels) scene.update(start + moment);
    visit(moment);
  }
  scene.sampling = false;
  scene.update(time);
}

/** How far the scene reaches now along each unit vector. */
function reachesNow(scene: Scene, directions: number[][]): number[] {
  const corners = scene.subjects.axes?.cornersIn(scene) ?? [];
  const result = directions.map((direction) => Math.max(...corners.map((corner) => dot(corner, direction))));
  const sphere = newSphere();
  for (const node of scene.landmarks) {
    const origin = worldMatrix(node).subarray(12);
    directions.forEach((d, k) => (result[k] = Math.max(result[k], dot(origin, d))));
  }
  for (const { geometry, material, worldMatrices, ranges } of scene.batches.values())
    // Axes stand for all that is in them.
    for (const { mesh, start, count } of material.clip?.cube || geometry.isTrail ? [] : ranges) {
      if (mesh.capOf) continue;
      const bounds = mesh.source!.bulkOf?.(geometry, mesh) ?? geometry.bounds;
      for (let at = start * 16; at < (start + count) * 16; at += 16) {
        boundingSphere(sphere, bounds, worldMatrices, at);
        for (let k = 0; k < directions.length; k++) {
          const d = directions[k];
          const centre = sphere[0] * d[0] + sphere[1] * d[1] + sphere[2] * d[2];
          if (!(centre + sphere[3] > result[k] && centre + sphere[3] < Infinity)) continue;
          const reach = mesh.timed & ROTATION ? sphere[3] : reachAlong(sphere, bounds, worldMatrices, at, d);
          result[k] = Math.max(result[k], centre + reach);
        }
      }
    }
  return result;
}

/**
 * The box to frame, as its least x y z and its greatest, and then how far its content reaches along more unit
 * vectors. It holds the whole motion, apart from what runs so far away that the rest would be lost.
 */
export function reaches(scene: Scene, more: number[][] = []): [box: number[], ...reaches: number[]] {
  const directions = [...AXES.map((axis) => axis.map((part) => -part)), ...AXES, ...more];
  const samples = new Map<number, number[]>();
  sampleMotion(scene, [...scene.timed].some(mayTravel), (time) =>
    samples.set(time, reachesNow(scene, directions)),
  );
  const [opening, firstHalf, whole] = [OPENING, SECONDS / 2, SECONDS].map((end) =>
    directions.map((_, k) =>
      Math.max(...[...samples].map(([time, found]) => (time > end ? -Infinity : found[k]))),
    ),
  );
  const size = Math.max(...AXES.map((_, k) => opening[k] + opening[k + 3]));
  const box = whole.slice(0, 6).map((reach, k) => {
    const gain = reach - opening[k];
    const goesOn = samples.get(SECONDS)?.[k]! - firstHalf[k] > gain / 4;
    const isLost = size > 0 && gain > size * (goesOn ? MAX_FLIGHT : MAX_ROUND_TRIP);
    return (isLost ? opening[k] + size / 2 : reach) * (k < 3 ? -1 : 1);
  });
  return [box, ...more.map((direction, k) => Math.min(whole[k + 6], boxReach(box, [...direction, 0])))];
}

/** The camera's axes, and the tangents of half its angles of view, across and up. */
export interface Lens {
  axes: number[][];
  tangents: number[];
  orthographic: boolean;
}

/** Where a camera aims, and from how far. */
export interface Framing {
  target: number[];
  distance: number;
}

/** The outward normals of the four sides of the view volume, when it is so many times narrower. */
export const sidesOf = ({ axes, tangents, orthographic }: Lens, margin: number): number[][] =>
  [0, 1, 2, 3].map((k) => {
    const side = axes[k >> 1].map((part) => (k % 2 ? -part : part));
    const slope = orthographic ? 0 : tangents[k >> 1] / margin;
    return normalize([], scaleAndAdd([], side, axes[2], slope)) as number[];
  });

/** For each of those sides, the distance from `aim` at which it touches what reaches so far along its normal. */
export const distancesToHold = (lens: Lens, margin: number, found: number[], aim: number[]): number[] =>
  sidesOf(lens, margin).map(
    (side, k) =>
      (found[k] - dot(side, aim)) /
      (lens.orthographic ? lens.tangents[k >> 1] / margin : dot(side, lens.axes[2])),
  );

/** The framing that holds the scene's subject. */
export function frameContent(scene: Scene, lens: Lens, target?: number[]): Framing {
  const back = lens.axes[2];
  const [box, front, ...found] = reaches(scene, [back, ...sidesOf(lens, MARGIN)]);
  const framing = { target: target ?? [0, 0, 0], distance: 3 };
  if (box[0] <= box[3]) {
    const aim = (framing.target = target ?? AXES.map((_, k) => (box[k] + box[k + 3]) / 2));
    const distances = distancesToHold(lens, MARGIN, found, aim);
    framing.distance = Math.max(...distances, (front - dot(back, aim)) * 1.5) || 3;
  }
  scene.subjects.axes?.makeRoom(scene, lens, framing, !target);
  for (const subject of [scene.subjects.ground, scene.subjects.dimensions, scene.subjects.label])
    framing.distance = subject?.distanceFor(scene, lens, framing) ?? framing.distance;
  return framing;
}
