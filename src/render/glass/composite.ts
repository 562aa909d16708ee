import type { ShaderChunk } from '../shader-chunk.js';
import type { PassTraits } from '../traits.js';

// Joins glass's own `color` with the share `through` of what is behind it, which has been tone mapped already.

const LEAST = /* glsl */ `float leastOf(vec3 c) { return min(c.r, min(c.g, c.b)); }`;

/** Undoes Khronos PBR Neutral. White would be endless light, and counts as 3.4. */
const UNMAPPED = /* glsl */ `
  vec3 unmapped(vec3 c) {
    float lowered = min(most(c), .98);
    if (lowered > .76) {
      float peak = .0576 / (1. - lowered) + .52;
      c = max(mix(vec3(lowered), c, .15 * (peak - lowered) + 1.), 0.) * peak / lowered;
    }
    float least = min(leastOf(c), .04);
    return c + sqrt(least / 6.25) - least;
  }`;

/**
 * A sky is light, so before one the mapping is undone, and done again on the sum. A page or a background is a colour,
 * and is `added` after the mapping. That takes 0.04 off whatever is not black, which must not be taken from the
 * reflections too. So that much of the colour goes through it with them.
 */
const NEUTRAL = /* glsl */ `
  float toe = min(leastOf(onBlack), .04) * leastOf(through * through);
  color += mix(vec3(sqrt(toe / 6.25)), through * unmapped(onBlack), uHasSky) / max(uExposure, 1e-4);
  added = (added - toe) * (1. - uHasSky);`;

export const beforeMapping = ({ toneMapping = 'neutral' }: PassTraits): ShaderChunk => ({
  fragmentHead: `uniform float uHasSky;${LEAST}${UNMAPPED}`,
  shade: /* glsl */ `
    through *= uncovered;
    vec3 added = through * onBlack;
    ${toneMapping === 'neutral' ? NEUTRAL : ''}`,
  bindPass: (program, { environment }) => program.set('uHasSky', [+!!environment?.drawSky]),
});

/** A fragment that lies in two slabs of peeling goes whole to one, since it cannot be blended. */
const WHOLE_SHARE = /* glsl */ `glsShare = vec2(glsShare.y < .5 && glsShare.x + glsShare.y >= .5, 0);`;

/**
 * `opening` is how much whiter a white page makes the pixel. One alpha cannot tint the page, so tinted glass is made
 * right for a white one, and keeps some alpha for the page's pattern even where it stops a colour wholly.
 */
export const afterMapping = ({ foggy, inSlabs }: PassTraits): ShaderChunk => ({
  shade: /* glsl */ `
    color = max(color, 0.) + added;
    vec3 opening = encode(clamp(color + through * (onWhite - onBlack), 0., 1.)) - encode(clamp(color, 0., 1.));`,
  output: /* glsl */ `
    ${foggy ? 'opening *= 1. - clamp(fogged, 0., 1.) * uFog.a;' : ''}
    float clear = max(leastOf(opening), dot(opening, vec3(.13)));
    pixel = vec4(clamp(encode(clamp(color, 0., 1.)) + opening - clear, 0., 1. - clear), 1. - clear);
    if (base.a < 1.) pixel = mix(lookBehind(vec3(0), 0.), pixel, base.a);
    ${inSlabs ? WHOLE_SHARE : ''}`,
  bindDraw(program, frame, draw) {
    program.set('uNodeScale', [draw.batch.material.nodeScale]);
    frame.bindBackdrop!(program);
  },
});
