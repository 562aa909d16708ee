import type { TextureValues, Wrap } from '../scene/values.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { SurfaceTraits, TextureTraits } from './traits.js';

const WRAPPED: Record<Wrap, (at: string) => string> = {
  clamp: (at) => at,
  repeat: (at) => `fract(${at})`,
  mirror: (at) => `1.-abs(mod(${at},2.)-1.)`,
};

/** In an atlas, wrapping and the edges are the region's. It keeps far enough inside that filtering takes nothing from the neighbours. */
const readRegion = (map: string, wraps: Wrap[]): string => /* glsl */ `
  vec2 dx = dFdx(at), dy = dFdy(at), inset = min(max(placement[3].xy, 1.5 * (abs(dx) + abs(dy))), .5);
  at = clamp(vec2(${wraps.map((mode, k) => WRAPPED[mode](`at[${k}]`))}), inset, 1. - inset);
  texel = textureGrad(${map}, placement[2].xy + at * placement[2].zw, dx * placement[2].zw, dy * placement[2].zw);`;

/** Each puts `texel` into `paint`. */
const COMBINE: Record<TextureValues['blend'], string> = {
  multiply: /* glsl */ `paint *= mix(vec4(1), texel, placement[1].z);`,
  add: /* glsl */ `paint.rgb += texel.rgb * texel.a * placement[1].z;`,
  over: /* glsl */ `
    float cover = texel.a * placement[1].z, under = paint.a * (1. - cover);
    paint = vec4((texel.rgb * cover + paint.rgb * under) / max(cover + under, 1e-5), cover + under);`,
};

/** GLSL for how strongly texture k applies: its `opacity`, or the strength of a model's map. */
export const strengthOfMap = (k: number): string => `uPlacement${k}[1].z`;

export const declareTextures = (textures: TextureTraits[]): string =>
  textures
    .map(
      ({ unitOf }, k) =>
        `uniform mat4 uPlacement${k};` +
        (unitOf === undefined ? `uniform sampler2D uMap${k};` : `\n#define uMap${k} uMap${unitOf}\n`),
    )
    .join('');

/** GLSL that reads each texture into `mapk`, at `uvk`, and combines the colour ones in `paint`. Colours come decoded. */
export function readTextures(textures: TextureTraits[]): string {
  const first = textures.findIndex(({ role }) => role === 'color');
  const read = ({ role, uvSet, blend, regionWraps }: TextureTraits, k: number): string => /* glsl */ `
    vec2 uv${k} = mat2(uPlacement${k}[0]) * ${uvSet ? 'vUv.zw' : 'uv'} + uPlacement${k}[1].xy;
    vec4 map${k};
    {
      mat4 placement = uPlacement${k};
      vec2 at = uv${k};
      vec4 texel;
      ${regionWraps ? readRegion(`uMap${k}`, regionWraps) : `texel=texture(uMap${k},placement[2].xy+at*placement[2].zw);`}
      if (placement[1].w > 0.) texel.rgb /= max(texel.a, 1e-5);
      map${k} = texel;
      ${role === 'color' ? COMBINE[k === first && blend === 'add' ? 'multiply' : blend] : ''}
    }`;
  return textures.map(read).join('');
}

/**
 * Spreads texture coordinates and vertex colours evenly over the screen. GLSL ES has no `noperspective`, but a value
 * that is multiplied by w at the vertices, and divided by the interpolated w, does the same.
 */
export const affineChunk = ({ topology, colors }: SurfaceTraits): ShaderChunk | false =>
  topology === 'triangles' && {
    vertexHead: 'out float vEven;',
    project: `vEven=gl_Position.w;vUv*=vEven;${colors ? 'vColor*=vEven;' : ''}`,
    fragmentHead: 'in float vEven;',
    // These hide the inputs of the same names from the rest of `main`.
    start: `vec4 vUv=vUv/vEven;uv=vUv.xy;${colors ? 'vec4 vColor=vColor/vEven;' : ''}`,
  };
