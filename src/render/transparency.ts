import { isFlat, primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import type { Batch } from '../scene/batch.js';
import { blended, isHollow } from './blending.js';
import { inFewerRuns } from './fewer-runs.js';
import type { Frame } from './frame.js';
import { submit } from './pass.js';
import { MAX_LAYERS, peel, startPeeling } from './peeling.js';
import type { Draw } from './queue.js';
import { byBatch } from './regroup.js';
import { areSeparated, spheresOf } from './separation.js';
import { passTraits, surfaceTraits } from './traits.js';
import { viewpointOf } from './viewpoint.js';

/** Whether a line of sight meets each side of an instance once at most, and only within its bounds. */
const isConvex = ({ geometry, material }: Batch): boolean =>
  geometry.mode >= TRIANGLES &&
  (geometry.convex || isFlat(geometry)) &&
  !material.deformation &&
  !material.customShader?.movesVertices;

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
function depthComplexity(runs: Draw[]): number {
  let layers = 0;
  for (const { batch, count } of runs)
    layers += count * (isConvex(batch) ? 1 + +isHollow(batch) : primitiveCount(batch.geometry));
  return layers;
}

/** Whether a run is in order within itself, given that its instances are. It draws all their insides before any outside. */
const isSortable = ({ batch, count }: Draw): boolean => isConvex(batch) && (count === 1 || !isHollow(batch));

/** Composites runs of instances, sorted from far to near, into a framebuffer. Returns the number of draw calls. */
export function drawTransparent(frame: Frame, runs: Draw[], framebuffer: WebGLFramebuffer | null): number {
  const glass = frame.subjects.glass?.painterFor(runs, framebuffer);
  const layers = commute(runs, frame) ? 0 : depthComplexity(runs);
  if (!layers) runs = byBatch(runs);
  else if (layers > 1) {
    const spheres = runs.every(isSortable) && !glass?.isCrowded && spheresOf(runs);
    if (!spheres || !areSeparated(runs, spheres, viewpointOf(frame.camera)))
      return peel(frame, runs, Math.min(layers, MAX_LAYERS), framebuffer, glass?.submitAtOnce ?? submit);
    // From another side the order may no longer be provable, and an orbit must not wait for programs.
    if (frame.viewNode.values.controls !== 'off') startPeeling(frame, runs);
    if (!glass) runs = inFewerRuns(runs, spheres, frame.camera.viewProjection);
  }
  const draws = blended(runs, true);
  (glass?.submitInTurn ?? submit)(frame, draws);
  return draws.length;
}
