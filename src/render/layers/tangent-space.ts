import type { Layer } from '../layer.js';
import { hasTangentVarying, tiltsNormal } from '../maps.js';
import { NORMAL_MAP_HEAD, TANGENT_VERTEX } from '../normal-mapping.js';
import { hasFactor, mapIn } from '../pbr/factors.js';
import type { SurfaceTraits } from '../traits.js';

export const hasTangents = ({ tangents, smooth }: SurfaceTraits): boolean => tangents && smooth;

/** Declares what layers with a direction need, unless the surface's own normal map has. */
export function tangentSpace(surface: SurfaceTraits): Layer {
  if (!hasFactor(surface, 'anisotropyStrength') && mapIn(surface, 'clearcoatNormalTexture') < 0) return {};
  const addsTangents = hasTangents(surface) && !hasTangentVarying(surface);
  return {
    ...(addsTangents && TANGENT_VERTEX),
    fragmentHead:
      (surface.textures.some(tiltsNormal) ? '' : NORMAL_MAP_HEAD) + (addsTangents ? 'in vec4 vTangent;' : ''),
  };
}
