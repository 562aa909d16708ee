// The BRDF of the glTF 2.0 specification (appendix B), times π, so that a light of intensity 1 turns a white
// matt surface white as it does under the other shadings.

/** What all lights share. The least roughness keeps a highlight from shrinking to nothing. */
export const PREPARE = /* glsl */ `
  float metal = clamp(metalRough.x, 0., 1.), rough = clamp(metalRough.y, 0., 1.), nv = clamp(dot(n, v), 1e-4, 1.);
  float alpha2 = max(rough * rough, .0025);
  alpha2 *= alpha2;
  float maskView = sqrt(mix(nv * nv, 1., alpha2));
  vec3 f0 = mix(vec3(.04), base.rgb, metal);`;

/** One light: Trowbridge-Reitz facets, height-correlated Smith masking, Schlick's Fresnel term. */
export const REFLECT = /* glsl */ `
  float nl = max(dot(n, l), 0.), lv = dot(l, v), perHalf = inversesqrt(max(2. + 2. * lv, 1e-8));
  float nh = min((nl + nv) * perHalf, 1.), grazing = 1. - (1. + lv) * perHalf;
  float fresnel = grazing * grazing, spread = nh * nh * alpha2 + (1. - nh * nh);
  fresnel *= fresnel * grazing;
  diffuse += radiance * (nl * (1. - fresnel));
  highlight += radiance * (f0 + (1. - f0) * fresnel) *
    (.5 * alpha2 * nl / (spread * spread * (nl * maskView + nv * sqrt(alpha2 + (1. - alpha2) * nl * nl))));`;

/**
 * How much of an even light from all around is reflected (`gloss`) and scattered (`matt`). It is Karis's fit to the
 * BRDF's integral, with the light that bounces between facets put back, so that a white surface loses none.
 */
export const ALBEDO = /* glsl */ `
  vec4 fit = rough * vec4(-1, -.0275, -.572, .022) + vec4(1, .0425, 1.04, -.04);
  vec2 split = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y) + fit.zw;
  vec3 gloss = (f0 * split.x + max(split.y, 0.)) * (1. + f0 * (1. / (split.x + split.y) - 1.));
  vec3 matt = base.rgb * (1. - metal) * (1. - gloss);`;

export const DIRECT = /* glsl */ `
  color = emissive + base.rgb * diffuse * (.96 * (1. - metal)) + highlight;`;
