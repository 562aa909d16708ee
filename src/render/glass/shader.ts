import type { Program } from '../../gl/program.js';
import { levelCount } from '../../gl/texture.js';
import type { Layer } from '../layer.js';
import { bindFactors, factor, factorInputs, hasFactor } from '../pbr/factors.js';
import { termFactor } from '../pbr/image-light.js';
import type { ShaderChunk } from '../shader-chunk.js';
import type { SurfaceTraits } from '../traits.js';
import type { Backdrop } from './backdrop.js';

// KHR_materials_transmission, with volume and dispersion. Glass reads the picture behind it from a backdrop, and
// takes its place. Where that is transparent the page shows through, so it is worked out over black and over white.

/**
 * `uBackdrop` has the last mipmap level of `uBehind` or -1, and 1 where that holds linear light.
 * `blurred` is a cubic B-spline in four taps. Its standard deviation is about 0.65 texels of its level.
 */
const LOOK_BEHIND = /* glsl */ `
  uniform sampler2D uBehind;
  uniform vec2 uBackdrop;
  uniform float uNodeScale;

  vec4 blurred(vec2 at, float level) {
    if (level < 0.) return textureLod(uBehind, at, 0.);
    vec2 size = max(floor(uPixel.zw / exp2(level)), 1.), texel = at * size - .5, f = fract(texel), g = 1. - f;
    vec2 first = g * g * g / 6., last = f * f * f / 6., low = first + 2. / 3. - f * f + f * f * f / 2.;
    vec4 taps = (floor(texel).xyxy + vec4(.5 - first / low, 1.5 + last / (1. - low))) / size.xyxy;
    return mix(
      mix(textureLod(uBehind, taps.zw, level), textureLod(uBehind, taps.xw, level), low.x),
      mix(textureLod(uBehind, taps.zy, level), textureLod(uBehind, taps.xy, level), low.x), low.y);
  }

  vec4 lookBehind(vec3 ray, float blur) {
    vec4 here = uViewProjection * vec4(vPosition, 1), there = uViewProjection * vec4(vPosition + ray, 1);
    vec2 at = gl_FragCoord.xy / uPixel.zw + (there.xy / max(there.w, here.w / 8.) - here.xy / here.w) / 2.;
    float level = clamp(log2(max(blur * uPixel.w / .65, .5)), -1., uBackdrop.x);
    vec4 seen = blurred(at, floor(level));
    if (fract(level) > 0.) seen = mix(seen, blurred(at, ceil(level)), fract(level));
    if (uBackdrop.y > 0.) seen.rgb = encode(min(seen.rgb / max(seen.a, 1e-4), 1.)) * seen.a;
    return seen;
  }`;

/** Its reflections keep their lobe. The light of lamps behind it comes through in the same lobe, mirrored. */
const LAMPS_BEHIND = /* glsl */ `{
  float backlit = clamp(-dot(n, l), 0., 1.), toHalf = inversesqrt(max(2. + 2. * (lv + 2. * backlit * nv), 1e-8));
  float passed = 1. - most(mix(dielectric, vec3(1), fifth(max(1. - .5 / toHalf, 0.)))) * strength;
  glow += radiance * (passed * lobeOf(alphaOf(rough * sqrt(contrast)), backlit, nv, min((backlit + nv) * toHalf, 1.)));
}`;

/** GLSL that sets `seen`, and `covered` for each colour, from rays that bend into a volume and go its thickness. */
function lookThrough(surface: SurfaceTraits): string {
  const look = (index: string): string =>
    `lookBehind(refract(sight,n,1./${index})*thickness*vScale,frosting(rough,${index}))`;
  if (!hasFactor(surface, 'thicknessFactor'))
    return 'vec4 seen=lookBehind(vec3(0),frosting(rough,refraction));vec3 covered=seen.aaa;';
  const dispersed = /* glsl */ `
    float spread = (refraction - 1.) * .025 * ${factor(surface, 'dispersion')};
    vec4 red = ${look('max(refraction - spread, 1.)')}, blue = ${look('(refraction + spread)')};
    seen.rb = vec2(red.r, blue.b);
    covered.rb = vec2(red.a, blue.a);`;
  // A volume has one boundary, so its far side only reflects. Distances are the file's, whatever the tag's scale.
  return /* glsl */ `
    float thickness = behind ? 0. : max(${factor(surface, 'thicknessFactor')}, 0.);
    vec3 sight = normalize(vPosition * uViewer.w - uViewer.xyz);
    vec4 seen = ${look('refraction')};
    vec3 covered = seen.aaa;
    ${hasFactor(surface, 'dispersion') ? dispersed : ''}
    tint *= pow(max(${factor(surface, 'attenuationColor')}, 1e-6),
      vec3(thickness * uNodeScale / max(${factor(surface, 'attenuationDistance')}, 1e-20)));
    if (behind && ${factor(surface, 'thicknessFactor')} > 0.) tint = vec3(1);`;
}

/** The part of glass that lies under a sheen or a clear coat. It leaves `through`, the share of what is behind. */
export function glassLayer(surface: SurfaceTraits): Layer {
  if (!surface.glass) return {};
  return {
    vertexHead: 'out float vScale;',
    project: 'vScale=pow(abs(determinant(m)),1./3.);',
    // The blur is a share of the picture's height. An index of 1 bends nothing, and so blurs nothing.
    fragmentHead: /* glsl */ `in float vScale;${LOOK_BEHIND}
      float frosting(float roughness, float index) {
        float alpha = roughness * clamp(index * 2. - 2., 0., 1.);
        alpha *= alpha;
        return alpha * (.1 + .3 * alpha * alpha);
      }`,
    prepare: /* glsl */ `
      float refraction = max(${factor(surface, 'ior')}, 1.), contrast = min(refraction * 2. - 2., 1.);
      vec3 glow = vec3(0);`,
    light: LAMPS_BEHIND,
    body: /* glsl */ `
      float clearness = clamp(${factor(surface, 'transmissionFactor')}, 0., 1.);
      vec3 tint = base.rgb;
      ${lookThrough(surface)}
      vec3 through = clearness * tint * max(1. - metal - most(albedo.x * dielectricMean * dielectricGain), 0.);
      body = mix(body, glow * tint * ((1. - metal) * ${termFactor(surface, 'diffuse')}), clearness);
      matt *= 1. - clearness;
      vec3 onBlack = decode(seen.rgb), onWhite = decode(min(seen.rgb + 1. - covered, 1.));`,
  };
}

/** In a pass for shadows, glass counts as see-through by the light that it lets pass. Some always goes astray. */
export function shadowChunk(surface: SurfaceTraits): ShaderChunk {
  const { vertexHead, project, fragmentHead } = factorInputs(surface);
  return {
    vertexHead,
    project,
    fragmentHead,
    summed: /* glsl */ `
      base.a *= 1. - clamp(${factor(surface, 'transmissionFactor')} * (1. - metalRough.x) * dot(base.rgb, vec3(.25)), 0., .75);`,
    bindDraw: bindFactors,
  };
}

export function bindBackdrop(program: Program, { target, sampler, blurs, linear }: Backdrop): void {
  const { width, height } = target;
  program.setTexture('uBehind', target.color, sampler);
  program.set('uBackdrop', [blurs ? levelCount(width, height) - 1 : -1, +linear]);
}
