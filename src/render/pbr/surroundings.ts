import { occlusion } from '../maps.js';
import type { PassTraits, SurfaceTraits } from '../traits.js';
import { termFactor } from './image-light.js';

/** GLSL for the light that comes from all around, once the lights are summed. */
export interface Surroundings {
  /** What falls on the surface. */
  gathered: string;
  /** What a lobe about a normal sees. `fill` is how much it needs something to mirror where there are only lamps. */
  mirrored(normal: string, roughness: string, fill?: string): string;
}

/** Image-based light stands in for the default lights. */
export const usesLights = ({ ownLights, imageLight }: PassTraits): boolean =>
  ownLights || imageLight === null;

export function surroundingsOf(surface: SurfaceTraits, pass: PassTraits): Surroundings {
  const hasImage = !!pass.imageLight || !usesLights(pass);
  const withAmbient = (light: string | false | undefined): string =>
    `((${usesLights(pass) ? 'ambient' : 'vec3(0)'}${light ? `+${light}` : ''})*${occlusion(surface)})`;
  return {
    gathered: withAmbient(hasImage && `irradiance(n)*${termFactor(surface, 'ambient')}`),
    mirrored(normal, roughness, fill) {
      const image = `reflection(${normal},v,${roughness})*${termFactor(surface, 'specular')}`;
      return withAmbient(
        hasImage ? image : pass.imageLight === undefined && fill && `${image}*uFill*${fill}`,
      );
    },
  };
}
