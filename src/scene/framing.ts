import { dot, normalize, scaleAndAdd } from 'gl-matrix/esm/vec3.js';
import { boundingSphere, newSphere, reachAlong } from '../math/spheres.js';
import { AXES } from '../math/vectors.js';
import { POSITION, PRIMITIVES, ROTATION, SCALE, TRANSFORM } from './dirty.js';
import type { SceneNode } from './node.js';
import { MeshNode } from './nodes.js';
import { isCentred } from './primitives.js';
import type { Scene } from './scene.js';

/** Motion is sampled over this many seconds: a whole turn at five degrees a second. */
const SECONDS = 72;
const MAX_SAMPLES = 96;
const MAX_INSTANCE_SAMPLES = 2e4;
const MARGIN = 1.2;

function mayTravel(node: SceneNode): unknown {
  if (!(node instanceof MeshNode)) return node.timed & (TRANSFORM | PRIMITIVES);
  // A centred shape that only turns stays in its sphere.
  return node.timed & ((isCentred(node) ? POSITION | SCALE : TRANSFORM) | PRIMITIVES) || node.source?.refresh;
}

/** How far the scene reaches along each unit vector, over its whole motion. */
export function reaches(scene: Scene, directions: number[][]): number[] {
  const result = directions.map(() => -Infinity);
  const { time, batches, timed } = scene;
  const { instances, triangles, steps } = batches.totals;
  const travels = [...timed].some(mayTravel);
  const cost = instances + triangles / (triangles > 1e6 ? 1e3 : 1e4) + steps / 1e3;
  const sphere = newSphere();
  const samples = travels ? Math.min(MAX_SAMPLES, 3 + MAX_INSTANCE_SAMPLES / cost) : 1;
  scene.sampling = true;
  for (let sample = 0; sample < samples; sample++) {
    // Steps of the golden ratio fall in time with no period.
    if (travels) scene.update(((sample * 0.618034) % 1) * SECONDS);
    for (const { geometry, worldMatrices, ranges } of batches.values())
      for (const { mesh, start, count } of ranges)
        for (let at = start * 16; at < (start + count) * 16; at += 16) {
          boundingSphere(sphere, geometry.bounds, worldMatrices, at);
          for (let k = 0; k < directions.length; k++) {
            const d = directions[k];
            const centre = sphere[0] * d[0] + sphere[1] * d[1] + sphere[2] * d[2];
            if (!(centre + sphere[3] > result[k] && centre + sphere[3] < Infinity)) continue;
            const reach =
              mesh.timed & ROTATION ? sphere[3] : reachAlong(sphere, geometry.bounds, worldMatrices, at, d);
            result[k] = Math.max(result[k], centre + reach);
          }
        }
  }
  scene.sampling = false;
  scene.update(time);
  return result;
}

/** The camera's axes, and the tangents of half its angles of view, across and up. */
export interface Lens {
  axes: number[][];
  tangents: number[];
  orthographic: boolean;
}

/** Where a camera must aim, and from how far, to hold all of the scene. */
export function frameContent(
  scene: Scene,
  { axes, tangents, orthographic }: Lens,
  target?: number[],
): { target: number[]; distance: number } {
  const back = axes[2];
  const slopes = [0, 0, 1, 1].map((k) => tangents[k] / MARGIN);
  // The outward normals of the four sides of the view volume.
  const sides = slopes.map((slope, k) => {
    const side = axes[k >> 1].map((part) => (k % 2 ? -part : part));
    return normalize([], scaleAndAdd([], side, back, orthographic ? 0 : slope)) as number[];
  });
  const found = reaches(scene, [...AXES, ...AXES.map((axis) => axis.map((part) => -part)), ...sides, back]);
  if (!Number.isFinite(found[0])) return { target: target ?? [0, 0, 0], distance: 3 };
  const aim = target ?? AXES.map((_, k) => (found[k] - found[k + 3]) / 2);
  const distances = sides.map(
    (side, k) => (found[6 + k] - dot(side, aim)) / (orthographic ? slopes[k] : dot(side, back)),
  );
  return { target: aim, distance: Math.max(...distances, (found[10] - dot(back, aim)) * 1.5) || 3 };
}
