import { isFlat, primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import type { Batch } from '../scene/batch.js';
import { blended, isHollow } from './blending.js';
import type { Frame } from './frame.js';
import { submit } from './pass.js';
import { MAX_LAYERS, peel } from './peeling.js';
import type { Draw } from './queue.js';
import { areSeparated } from './separation.js';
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

/** How many layers must be peeled to draw these runs rightly: 1 where their sorted order is exact. */
function layersOf(runs: Draw[], frame: Frame): number {
  const [{ batch: first }] = runs;
  if (runs.every(({ batch }) => batch.material.blend === 'add')) return 1;
  if (runs.every(({ batch }) => batch === first) && isPlain(first, frame)) return 1;
  let layers = 0;
  let sortable = true;
  for (const { batch, count } of runs) {
    const [convex, hollow] = [isConvex(batch), isHollow(batch)];
    layers += count * (convex ? 1 + +hollow : primitiveCount(batch.geometry));
    // A run draws the insides of all its instances before any outside.
    sortable &&= convex && !(hollow && count > 1);
  }
  return sortable && areSeparated(runs, viewpointOf(frame.camera)) ? 1 : Math.min(layers, MAX_LAYERS);
}

/** Composites runs of instances, sorted from far to near, into a framebuffer. Returns the number of draw calls. */
export function drawTransparent(frame: Frame, runs: Draw[], framebuffer: WebGLFramebuffer | null): number {
  const layers = runs.length && layersOf(runs, frame);
  if (layers > 1) return peel(frame, runs, layers, framebuffer);
  const draws = blended(runs, true);
  submit(frame, draws);
  return draws.length;
}
