import type { Surroundings } from '../layer.js';
import { occlusion } from '../maps.js';
import type { PassTraits, SurfaceTraits } from '../traits.js';
import { termFactor } from './image-light.js';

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
