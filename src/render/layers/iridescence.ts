import type { Layer } from '../layer.js';
import { factor, hasFactor, mapIn } from '../pbr/factors.js';
import type { SurfaceTraits } from '../traits.js';

/**
 * The reflectance of a thin film, by Belcour and Barla. `fringes` is the eye's response to light that interferes over
 * a path in nanometres: the Fourier transform of four Gaussians that fit the CIE's curves, of which x has two.
 */
const FUNCTIONS = /* glsl */ `
  vec3 fringes(float path, vec3 shift) {
    float phase = path * 6.2831853e-3;
    vec4 xyz = vec4(.84659, 1.00022, 1.00112, .15387) * cos(vec4(1.681, 1.7953, 2.2084, 2.2399) * phase + shift.xyzx) *
      exp(-vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3) * phase * phase);
    return mat3(3.2404542, -.969266, .0556434, -1.5371385, 1.8760108, -.2040259, -.4985314, .041556, 1.0572252) *
      vec3(xyz.x + xyz.w, xyz.yz);
  }

  vec3 filmOver(vec3 f0, float ior, float thickness, float outside) {
    float inside = sqrt(max(1. - (1. - outside * outside) / (ior * ior), 0.)), contrast = (ior - 1.) / (ior + 1.);
    float top = mix(contrast * contrast, 1., fifth(1. - outside)), through = 1. - top;
    vec3 root = sqrt(clamp(f0 + 1e-4, 0., .9999)), below = (1. + root) / (1. - root), rise = (below - ior) / (below + ior);
    vec3 bottom = mix(rise * rise, vec3(1), fifth(1. - inside)), shift = 3.1415927 * (2. - step(ior, below));
    vec3 trip = clamp(top * bottom, 1e-5, .9999), returned = through * through * bottom / (1. - trip);
    float path = 2. * ior * thickness * inside;
    vec3 waves = sqrt(trip) * fringes(path, shift) + trip * fringes(2. * path, 2. * shift);
    return clamp(top + returned + 2. * (returned - through) * waves, 0., 1.);
  }`;

/** `KHR_materials_iridescence`: a film whose reflectance, at the angle of view, stands in for the Fresnel terms. */
export function iridescenceLayer(surface: SurfaceTraits): Layer {
  if (!hasFactor(surface, 'iridescenceFactor')) return {};
  const map = mapIn(surface, 'iridescenceThicknessTexture');
  const [thinnest, thickest] = [
    factor(surface, 'iridescenceThicknessMinimum'),
    factor(surface, 'iridescenceThicknessMaximum'),
  ];
  return {
    fragmentHead: FUNCTIONS,
    mean: /* glsl */ `
      float film = clamp(${factor(surface, 'iridescenceFactor')}, 0., 1.), filmIor = max(${factor(surface, 'iridescenceIor')}, 1.);
      float filmThickness = ${map < 0 ? thickest : `mix(${thinnest},${thickest},map${map}.g)`};
      vec3 dielectricFilm = filmOver(dielectric * strength, filmIor, filmThickness, nv);
      vec3 metalFilm = filmOver(base.rgb, filmIor, filmThickness, nv);
      dielectricMean = mix(dielectricMean, dielectricFilm, film);
      metalMean = mix(metalMean, metalFilm, film);`,
    light: /* glsl */ `
      dielectricFresnel = mix(dielectricFresnel, dielectricFilm, film);
      metalFresnel = mix(metalFresnel, metalFilm, film);`,
  };
}
