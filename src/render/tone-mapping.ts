import { scalar } from '../scene/read.js';
import type { ToneMapping } from '../scene/values.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { PassTraits, SurfaceTraits } from './traits.js';

/** Each brings `color` from linear light of any strength into the range 0 to 1. */
const TONE_MAPPINGS: Record<ToneMapping, string> = {
  none: '',
  // Khronos PBR Neutral: colours up to 0.8 lose only the 0.04 that a dielectric's reflection adds.
  neutral: /* glsl */ `{
    float least = clamp(min(color.r, min(color.g, color.b)), 0., .08);
    color -= least - 6.25 * least * least;
    float peak = max(color.r, max(color.g, color.b));
    if (peak > .76) {
      float lowered = 1. - .0576 / (peak - .52);
      color = mix(vec3(lowered), color * (lowered / peak), 1. / (.15 * (peak - lowered) + 1.));
    }
  }`,
  // Stephen Hill's fit to ACES, with the exposure of 1 / 0.6 that is usual for it.
  aces: /* glsl */ `
    color = mat3(.59719, .076, .0284, .35458, .90834, .13383, .04823, .01566, .83777) * color / .6;
    color = (color * (color + .0245786) - 9.0537e-5) / (color * (.983729 * color + .432951) + .238081);
    color = mat3(1.60475, -.10208, -.00327, -.53108, 1.10813, -.07276, -.07367, -.00605, 1.07602) * color;`,
};

/** Exposure, then tone mapping. Unless the scene names one, only light that can go past 1 is mapped. */
export const exposureChunk = (toneMapping: ToneMapping | undefined | null, isBright: boolean) =>
  ({
    fragmentHead: 'uniform float uExposure;',
    shade: `color*=uExposure;${TONE_MAPPINGS[toneMapping ?? (isBright ? 'neutral' : 'none')]}`,
    bindPass: (program, { scene }) =>
      program.set('uExposure', [Math.max(0, scalar(scene.root!, 'exposure'))]),
  }) satisfies ShaderChunk;

export function toneMappingChunk(
  { shading, lit, colored }: SurfaceTraits,
  { toneMapping, exposed }: PassTraits,
): ShaderChunk | undefined {
  const isBright = lit && shading === 'pbr';
  if (colored && (exposed || (toneMapping ? toneMapping !== 'none' : isBright)))
    return exposureChunk(toneMapping, isBright);
}
