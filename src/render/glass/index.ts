import type { GlassPass } from '../slots.js';
import { afterMapping, beforeMapping } from './composite.js';
import { isConvexGlass, isRough, painterFor } from './painter.js';
import { glassLayer, shadowChunk } from './shader.js';

export default {
  layerFor: glassLayer,

  chunksFor(surface, pass) {
    if (!surface.glass || !pass.pbr) return [];
    return pass.depthOnly ? [shadowChunk(surface)] : [beforeMapping(pass), afterMapping(pass)];
  },

  painterFor,
  isConvex: isConvexGlass,

  looksAside: ({ batches }) =>
    [...batches.values()].some(
      (batch) => batch.isGlass && (batch.material.factors?.thicknessFactor || isRough(batch)),
    ),
} satisfies GlassPass;
