import { isFlat, primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import type { Batch } from '../scene/batch.js';
import { blended, isHollow } from './blending.js';
import { inFewerRuns, screenBoxes } from './fewer-runs.js';
import type { Frame } from './frame.js';
import { submit } from './pass.js';
import { MAX_LAYERS, peel, startPeeling } from './peeling.js';
import type { Draw } from './queue.js';
import { byBatch } from './regroup.js';
import { areSeparated, spheresOf } from './separation.js';
import { passTraits, surfaceTraits } from './traits.js';
import { viewpointOf } from './viewpoint.js';

/** Across the picture, in the search for how deep instances lie over each other. */
const CELLS = 128;

/** Whether a line of sight meets each side of an instance once at most, and only within its bounds. */
function isConvex(batch: Batch, frame: Frame): boolean {
  const { geometry, material } = batch;
  if (geometry.mode < TRIANGLES || material.deformation || material.customShader?.movesVertices) return false;
  return geometry.convex || isFlat(geometry) || !!frame.subjects.glass?.isConvex(batch, frame);
}

/** Whether all of a batch has one colour, so that its order cannot be seen. */
function isPlain(batch: Batch, frame: Frame): boolean {
  const pass = passTraits(frame);
  const { colored, lit, colors, textures, darkRim } = surfaceTraits(batch, pass);
  const varies = batch.variation || colors || textures.length || batch.material.customShader;
  return colored && !(varies || lit || darkRim || pass.foggy);
}

/** Whether any order gives the same picture. */
const commute = (runs: Draw[], frame: Frame): boolean =>
  runs.every(({ batch }) => batch.material.blend === 'add') ||
  (runs.every(({ batch }) => batch === runs[0].batch) && isPlain(runs[0].batch, frame));

/** The most surfaces that a line of sight can meet. */
function depthComplexity(runs: Draw[], frame: Frame): number {
  let layers = 0;
  for (const { batch, count } of runs)
    layers += count * (isConvex(batch, frame) ? 1 + +isHollow(batch) : primitiveCount(batch.geometry));
  return layers;
}

/** The most of some boxes that share a cell of a grid over the picture, counted no further than layers are peeled. */
function mostOverlaid(boxes: Float64Array): number {
  const counts = new Uint8Array((CELLS + 1) ** 2);
  let most = 0;
  for (let at = 0; at < boxes.length && most < MAX_LAYERS; at += 4) {
    const [left, right, bottom, top] = boxes.subarray(at, at + 4).map((side) => Math.floor(side * CELLS));
    for (let y = bottom; y <= top; y++)
      for (let x = left; x <= right; x++) most = Math.max(most, ++counts[y * (CELLS + 1) + x]);
  }
  return most;
}

/** Whether a run is in order within itself, given that its instances are. It draws all their insides before any outside. */
const isSortable = ({ batch, count }: Draw, frame: Frame): boolean =>
  isConvex(batch, frame) && (count === 1 || !isHollow(batch));

/** Composites runs of instances, sorted from far to near, into a framebuffer. Returns the number of draw calls. */
export function drawTransparent(frame: Frame, runs: Draw[], framebuffer: WebGLFramebuffer | null): number {
  const glass = frame.subjects.glass?.painterFor(runs, framebuffer);
  const layers = commute(runs, frame) ? 0 : depthComplexity(runs, frame);
  if (!layers) runs = byBatch(runs);
  else if (layers > 1) {
    // From another side they may need peeling, and an orbit must not wait for programs.
    if (frame.viewNode.values.controls !== 'off') startPeeling(frame, runs);
    const spheres = runs.every((run) => isSortable(run, frame)) && spheresOf(runs);
    if (!spheres || glass?.isCrowded || !areSeparated(runs, spheres, viewpointOf(frame.camera))) {
      const sides = runs.some(({ batch }) => isHollow(batch)) ? 2 : 1;
      const deepest = spheres
        ? sides * mostOverlaid(screenBoxes(spheres, frame.camera.viewProjection))
        : layers;
      const room = Math.min(layers, MAX_LAYERS);
      const submitSlab = glass?.submitAtOnce ?? submit;
      return peel(frame, runs, { layers: Math.min(deepest, room), room }, framebuffer, submitSlab);
    }
    if (!glass) runs = inFewerRuns(runs, spheres, frame.camera.viewProjection);
  }
  const draws = blended(runs, true);
  (glass?.submitInTurn ?? submit)(frame, draws);
  return draws.length;
}
