import type { Layer, Surroundings } from '../layer.js';

// The BRDF of the glTF 2.0 specification (appendix B), times π, so that a light of intensity 1 turns a white
// matt surface white as it does under the other shadings. The light that bounces between facets, which that formula
// loses, is put back, so that a white surface loses none.

export const codeAt = (layers: Layer[], place: keyof Layer): string =>
  layers.map((layer) => layer[place]).join('');

/**
 * `lobeOf` has Trowbridge-Reitz facets and height-correlated Smith masking, and includes the light's cosine. The least
 * roughness keeps a highlight from shrinking to nothing. `albedoOf` is a least-squares fit to the lobe's integral over
 * all lights, and to the mean of Schlick's fifth power in it.
 */
export const FUNCTIONS = /* glsl */ `
  float most(vec3 c) { return max(c.r, max(c.g, c.b)); }
  float fifth(float x) { float square = x * x; return square * square * x; }
  vec4 powersOf(float x) { return vec4(1, x, x * x, x * x * x); }
  float alphaOf(float roughness) { return max(roughness * roughness, .0025); }

  float lobeOf(float alpha, float nl, float nv, float nh) {
    float alpha2 = alpha * alpha, spread = nh * nh * alpha2 + (1. - nh * nh);
    return .5 * alpha2 * nl / (spread * spread * (nl * sqrt(mix(nv * nv, 1., alpha2)) + nv * sqrt(mix(nl * nl, 1., alpha2))));
  }

  vec2 albedoOf(float roughness, float nv) {
    float alpha = roughness * roughness, slant = alpha / (alpha + nv);
    float lost = dot(powersOf(slant), mat4(
      .013, .953, -2.039, 1.151, -1.337, 22.445, -46.566, 25.732,
      -3.143, -27.682, 83.476, -53.67, 34.554, -85.556, 59.171, -7.525) * powersOf(alpha));
    float tilt = dot(powersOf(nv).xyz,
      mat3(.038, .216, .367, -.833, -1.107, 2.582, .334, 1.12, -2.412) * powersOf(roughness).xyz);
    return vec2(1. / max(1. + slant * lost, 1.), fifth(clamp(1. - nv + slant * tilt, 0., 1.)));
  }`;

/**
 * What all lights share. Each further bounce between facets returns the same share, which sums to a gain. Of an even
 * light from all around, `gloss` is reflected and `matt` is scattered.
 */
export const prepareCode = (layers: Layer[]): string => /* glsl */ `
  float metal = clamp(metalRough.x, 0., 1.), rough = clamp(metalRough.y, 0., 1.), strength = 1.;
  vec3 dielectric = vec3(.04);
  ${codeAt(layers, 'inputs')}
  float nv = clamp(dot(n, v), 1e-4, 1.), alpha = alphaOf(rough);
  vec2 albedo = albedoOf(rough, nv);
  vec3 dielectricMean = mix(dielectric, vec3(1), albedo.y) * strength, metalMean = mix(base.rgb, vec3(1), albedo.y);
  ${codeAt(layers, 'mean')}
  vec3 dielectricGain = (1. - metal) / (1. - (1. - albedo.x) * dielectricMean);
  vec3 metalGain = metal / (1. - (1. - albedo.x) * min(metalMean, 1.));
  vec3 gloss = albedo.x * dielectricMean * dielectricGain, matt = base.rgb * (1. - metal - most(gloss)), glossNormal = n;
  gloss += albedo.x * metalMean * metalGain;
  ${codeAt(layers, 'prepare')}`;

/** One light, with Schlick's Fresnel term. */
export const lightCode = (layers: Layer[]): string => /* glsl */ `
  float nl = clamp(dot(n, l), 0., 1.), lv = dot(l, v), perHalf = inversesqrt(max(2. + 2. * lv, 1e-8));
  float nh = min((nl + nv) * perHalf, 1.), lobe = lobeOf(alpha, nl, nv, nh), fresnel = fifth(1. - (1. + lv) * perHalf);
  vec3 dielectricFresnel = mix(dielectric, vec3(1), fresnel) * strength, metalFresnel = mix(base.rgb, vec3(1), fresnel);
  ${codeAt(layers, 'light')}
  diffuse += radiance * (nl * (1. - most(dielectricFresnel)));
  highlight += radiance * lobe * (dielectricFresnel * dielectricGain + metalFresnel * metalGain);`;

/** Specular-glossiness has no metalness: its metals are dielectrics that reflect much. */
export const shadeCode = (layers: Layer[], around: Surroundings): string => /* glsl */ `
  vec3 body = base.rgb * diffuse * (1. - metal) + matt * ${around.gathered};
  ${codeAt(layers, 'body')}
  float metallic = mix(smoothstep(.1, .5, most(dielectric) * strength), 1., metal);
  color = emissive + body + highlight + gloss * ${around.mirrored('glossNormal', 'rough', 'metallic')};
  float uncovered = 1.;
  ${codeAt(layers, 'cover')}`;
