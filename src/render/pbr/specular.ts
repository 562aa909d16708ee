import type { Layer } from '../layer.js';
import type { SurfaceTraits } from '../traits.js';
import { factor, hasFactor, mapIn } from './factors.js';

/** `KHR_materials_ior` and `KHR_materials_specular`, as which specular-glossiness is read too. */
export function specularLayer(surface: SurfaceTraits): Layer {
  if (!hasFactor(surface, 'ior') && !hasFactor(surface, 'specularFactor')) return {};
  const glossiness = mapIn(surface, 'specularGlossinessTexture');
  return {
    inputs: /* glsl */ `{
      float ior = max(${factor(surface, 'ior')}, 0.), contrast = (ior - 1.) / (ior + 1.);
      dielectric = clamp(contrast * contrast * ${factor(surface, 'specularColorFactor')}, 0., 1.);
      strength = clamp(${factor(surface, 'specularFactor')}, 0., 1.);
      ${glossiness < 0 ? '' : `rough=1.-(1.-rough)*map${glossiness}.a;`}
    }`,
  };
}
