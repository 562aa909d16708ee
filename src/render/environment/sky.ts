import type { Panorama } from './panorama.js';

/** A summer day: sun and clouds, far hills, and fields. */
export const sky: Panorama = {
  code: /* glsl */ `
    float speck(vec2 cell) {
      uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(1597334673u, 3812015801u);
      return float((bits.x ^ bits.y) * 1597334673u >> 8) / 16777216.;
    }
    float wave(vec2 at) {
      vec2 cell = floor(at), f = smoothstep(0., 1., at - cell);
      vec2 rows = mix(vec2(speck(cell), speck(cell + vec2(0, 1))), vec2(speck(cell + vec2(1, 0)), speck(cell + 1.)), f.x);
      return mix(rows.x, rows.y, f.y);
    }
    vec3 seen(vec3 d, float blur) {
      const vec3 HAZE = vec3(.72, .8, .9), SUN = vec3(-.5, .64, .58);
      // Clouds and fields both lie on a plane, and one pattern serves them.
      vec2 at = d.xz / (abs(d.y) + .14) * (d.y > 0. ? 1.7 : 6.) + 3.;
      float pattern = wave(at) * .55 + wave(at * 2.3 + 9.) * .28 + wave(at * 5.7) * .17;
      float low = pow(1. - min(abs(d.y), .9999), 6.), toSun = max(dot(d, normalize(SUN)), 1e-4);
      vec3 air = mix(vec3(.13, .32, .78), HAZE, low) + vec3(1, .85, .6) * pow(toSun, 24.) * .7;
      air = mix(air, vec3(1.5 - pattern * .7), smoothstep(.5, .72, pattern) * (1. - low));
      air += vec3(1, .9, .72) * 50. * smoothstep(.996, .998, toSun);
      vec2 bearing = normalize(d.xz + 1e-9);
      float ridge = wave(bearing * 4.) * .07 + wave(bearing * 13.) * .02;
      vec3 hills = mix(vec3(.2, .31, .34), vec3(.24, .35, .52), clamp(d.y / .06, 0., 1.));
      vec3 fields = mix(vec3(.09, .17, .07), vec3(.2, .26, .1), pattern);
      vec3 land = d.y > 0. ? hills : mix(fields, hills, low * low);
      return mix(land, air, smoothstep(-blur, blur, d.y - ridge));
    }`,
  detail: 256,
  bright: true,
};
