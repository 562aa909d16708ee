import type { Layer, Surroundings } from '../layer.js';
import type { SurfaceTraits } from '../traits.js';
import { anisotropyLayer } from './anisotropy.js';
import { clearcoatLayer } from './clearcoat.js';
import { iridescenceLayer } from './iridescence.js';
import { sheenLayer } from './sheen.js';
import { tangentSpace } from './tangent-space.js';

export default {
  /** The layers that a surface has, from the lowest up. */
  layersFor: (surface: SurfaceTraits, around: Surroundings): Layer[] => [
    tangentSpace(surface),
    anisotropyLayer(surface),
    iridescenceLayer(surface),
    sheenLayer(surface, around),
    clearcoatLayer(surface, around),
  ],
};
