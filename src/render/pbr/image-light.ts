import type { Program } from '../../gl/program.js';
import type { Scene } from '../../scene/scene.js';
import type { LightingTerm } from '../../scene/values.js';
import type { Frame } from '../frame.js';
import type { ImageLight } from '../slots.js';
import type { PassTraits, SurfaceTraits } from '../traits.js';

/** From world directions to those of the environment. They are mirrored for left-handed scenes, as shapes are. */
export const worldToEnvironment = ({ leftHanded }: Scene): number[] => [
  ...[1, 0, 0],
  ...[0, 1, 0],
  ...[0, 0, leftHanded ? -1 : 1],
];

/** Defines `reflection(n, v, roughness)` and `irradiance(n)` for world directions, in the space that light is summed in. */
export function imageLightCode({ code }: ImageLight, { gamma }: PassTraits): string {
  const summed = (light: string): string => (gamma ? light : `pow(${light},vec3(1./2.2))`);
  // A rough surface reflects most from between the mirror direction and its normal.
  return /* glsl */ `
    uniform mat3 uToEnvironment;
    ${code}
    vec3 reflection(vec3 n, vec3 v, float roughness) {
      float alpha = roughness * roughness;
      vec3 way = uToEnvironment * normalize(mix(reflect(-v, n), n, alpha * alpha));
      return ${summed('mirrored(way, roughness)')};
    }
    vec3 irradiance(vec3 n) { return ${summed('gathered(uToEnvironment * n)')}; }`;
}

export const bindImageLight = (program: Program, frame: Frame): void =>
  frame.environment?.light?.bind?.(program, frame);

/** GLSL that keeps shadows visible beside an environment, which lights a pale surface to white by itself. */
export const keepShadows = (surface: SurfaceTraits, { shadowed }: PassTraits, albedo: string): string =>
  shadowed ? `color=keepContrast(color,${albedo}*blocked*${termFactor(surface, 'diffuse')});` : '';

/** A GLSL factor that is 0 where the mesh's `terms` leave this one out. */
export const termFactor = ({ terms }: SurfaceTraits, term: LightingTerm): string =>
  !terms.length || terms.includes(term) ? '1.' : '0.';
