import type { Layer, Surroundings } from '../layer.js';
import { tiltNormal } from '../normal-mapping.js';
import { factor, hasFactor, mapIn } from '../pbr/factors.js';
import { termFactor } from '../pbr/image-light.js';
import type { SurfaceTraits } from '../traits.js';

/** GLSL that tilts `n` by the coat's own normal map, if it has one. */
function coatTilt(surface: SurfaceTraits): string {
  const k = mapIn(surface, 'clearcoatNormalTexture');
  if (k < 0) return '';
  const textures = surface.textures.map((texture) => ({ ...texture, role: 'normal' as const }));
  return tiltNormal({ ...surface, textures }, k);
}

/** `KHR_materials_clearcoat`: a varnish of index 1.5. What it reflects is lost to all beneath it, emission too. */
export function clearcoatLayer(surface: SurfaceTraits, around: Surroundings): Layer {
  if (!hasFactor(surface, 'clearcoatFactor')) return {};
  return {
    prepare: /* glsl */ `
      vec3 coatNormal, coatLight = vec3(0);
      {
        vec3 n = outward;
        ${coatTilt(surface)}
        coatNormal = n;
      }
      float coatRough = clamp(${factor(surface, 'clearcoatRoughnessFactor')}, 0., 1.);
      float coatView = clamp(dot(coatNormal, v), 1e-4, 1.);`,
    // Shadows are looked up only on the side that faces the light.
    light: /* glsl */ `
      float coatFacing = clamp(dot(coatNormal, l), 0., 1.) * step(0., dot(outward, l));
      coatLight += radiance * lobeOf(alphaOf(coatRough), coatFacing, coatView, min((coatFacing + coatView) * perHalf, 1.));`,
    cover: /* glsl */ `
      coatLight *= ${termFactor(surface, 'specular')};
      coatLight += albedoOf(coatRough, coatView).x * ${around.mirrored('coatNormal', 'coatRough')};
      float coatShare = clamp(${factor(surface, 'clearcoatFactor')}, 0., 1.) * mix(.04, 1., fifth(1. - coatView));
      color = mix(color, coatLight, coatShare);
      uncovered *= 1. - coatShare;`,
  };
}
