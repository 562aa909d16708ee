import type { Layer, Surroundings } from '../layer.js';
import { factor, hasFactor } from '../pbr/factors.js';
import { termFactor } from '../pbr/image-light.js';
import type { SurfaceTraits } from '../traits.js';

/** Below this, the lobe is a line along the outline that falls between pixels. */
const LEAST_ROUGHNESS = 0.07;

/** Conty and Kulla's masking of fibres, and a least-squares fit to the integral of their lobe over all lights. */
const FUNCTIONS = /* glsl */ `
  float fibreCurve(float x, float smoothness) {
    vec4 terms = mix(vec4(21.5473, 3.82987, .19823, -1.9776), vec4(25.3245, 3.32435, .16801, -1.27393), smoothness);
    return terms.x / (1. + terms.y * pow(max(x, 1e-9), terms.z)) + terms.w * x + mix(-4.32054, -4.85967, smoothness);
  }

  float fibreMask(float cosine, float alpha) {
    float smoothness = (1. - alpha) * (1. - alpha), curve = fibreCurve(min(cosine, 1. - cosine), smoothness);
    return exp(cosine < .5 ? curve : 2. * fibreCurve(.5, smoothness) - curve);
  }

  float fibreAlbedo(float roughness, float nv) {
    return exp(min(dot(powersOf(nv), mat4(
      .312, .459, -2.796, .389, -6.326, -34.117, 45.278, 8.959,
      24.045, 53.373, 3.665, -276.707, -21.225, -52.801, -293.494, 631.931) * powersOf(.1 / (roughness + .1))), 0.));
  }`;

/** `KHR_materials_sheen`: fibres that stand on the surface, as on velvet. What they reflect is lost to the rest. */
export function sheenLayer(surface: SurfaceTraits, around: Surroundings): Layer {
  if (!hasFactor(surface, 'sheenColorFactor')) return {};
  return {
    fragmentHead: FUNCTIONS,
    prepare: /* glsl */ `
      vec3 sheenColor = clamp(${factor(surface, 'sheenColorFactor')}, 0., 1.), sheenLight = vec3(0);
      float sheenRough = clamp(${factor(surface, 'sheenRoughnessFactor')}, ${LEAST_ROUGHNESS}, 1.);
      float sheenAlpha = sheenRough * sheenRough, sheenMask = 1. + fibreMask(nv, sheenAlpha);`,
    light: /* glsl */ `
      sheenLight += radiance * (sign(nl) * (2. + 1. / sheenAlpha) * pow(max(1. - nh * nh, 1e-9), .5 / sheenAlpha) /
        (8. * nv * (sheenMask + fibreMask(nl, sheenAlpha))));`,
    cover: /* glsl */ `
      float sheenAlbedo = fibreAlbedo(sheenRough, nv);
      uncovered *= 1. - most(sheenColor) * sheenAlbedo;
      color = mix(color, emissive, most(sheenColor) * sheenAlbedo) +
        sheenColor * (sheenLight + sheenAlbedo * ${around.gathered}) * ${termFactor(surface, 'specular')};`,
  };
}
