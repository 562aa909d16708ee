import { isAmbient, type Light } from '../scene/lights.js';
import type { LightType } from '../scene/values.js';
import type { ChunkCode } from './shader-chunk.js';

export const NO_LIGHT = /* glsl */ `vec3 ambient = vec3(0), diffuse = ambient, highlight = ambient;`;

/** Adds one light's terms: by default, Lambert's and Blinn's. */
export const reflection = (
  alignment = 'dot(n,normalize(l+v))',
  diffuse = 'facing',
  highlight = 'shine',
): string => /* glsl */ `
  float facing = dot(n, l);
  if (facing > 0.) {
    float shine = pow(max(${alignment}, 1e-20), shininess);
    diffuse += radiance * ${diffuse};
    highlight += radiance * ${highlight};
  }`;

/** Lights of equal kinds have equal code. */
export type LightKind = LightType | 'fading';

export const lightKind = ({ type, decay, range }: Light): LightKind =>
  type === 'point' && (decay || range) ? 'fading' : type;

const FADING = /* glsl */ `
  l = light[0].xyz - vPosition;
  float away = dot(l, l), reach = away * light[0].w * light[0].w;
  l *= inversesqrt(away);
  reach = max(1. - reach * reach, 0.);
  radiance *= reach * reach * pow(away, -.5 * light[1].w);`;

/** GLSL that sets `l` and changes `radiance`, or that adds to `ambient`. */
const LIGHT_CODE: Record<LightKind, string> = {
  directional: '',
  point: /* glsl */ `l = normalize(light[0].xyz - vPosition);`,
  fading: FADING,
  spot: /* glsl */ `${FADING} radiance *= smoothstep(light[2].w, light[3].w, dot(l, light[2].xyz));`,
  ambient: /* glsl */ `ambient += radiance;`,
  hemisphere: /* glsl */ `ambient += mix(light[3].rgb, radiance, dot(n, l) * .5 + .5);`,
};

/** GLSL that sums the lights into `ambient`, `diffuse` and `highlight`, from `n`, `v` and `shininess`. */
export function sumLights(lights: LightKind[], chunks: ChunkCode[]): string {
  const reflect = chunks.find((chunk) => chunk.reflect)?.reflect ?? reflection();
  const one = (kind: LightKind, index: number): string => /* glsl */ `{
    mat4 light = uLights[${index}];
    vec3 radiance = light[1].rgb, l = light[2].xyz;
    ${LIGHT_CODE[kind]}
    ${kind !== 'fading' && isAmbient({ type: kind }) ? '' : chunks.map((chunk) => chunk.light?.[index]).join('') + reflect}
  }`;
  return lights.map(one).join('');
}

/** Sixteen numbers a light, with positions measured from the eye as `vPosition` is. */
export const packLights = (lights: Light[], eye: number[]): number[] =>
  lights.flatMap(({ position, range, color, decay = 0, direction, ground = [0, 0, 0], cone = [0, 1] }) => [
    ...position.map((part, k) => part - eye[k]),
    range ? 1 / range : 0,
    ...color,
    decay,
    ...direction,
    cone[0],
    ...ground,
    Math.max(cone[1], cone[0] + 1e-6),
  ]);
