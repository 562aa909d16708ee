import { occlusion } from '../maps.js';
import {
  bindImageLight,
  imageLightCode,
  keepShadows,
  termFactor,
  worldToEnvironment,
} from '../pbr/image-light.js';
import type { ShaderChunk } from '../shader-chunk.js';
import type { PassTraits, SurfaceTraits } from '../traits.js';

/** The roughness whose lobe is as wide as the highlight, less a little, so that 1,250 and above is a mirror. */
const ROUGHNESS = /* glsl */ `max(pow(2. / (max(shininess, 0.) + 2.), .25) - .2, 0.) * 1.25`;

/** Under the classic shadings an environment is ambient light, and `specular` mirrors it. It replaces the default lights. */
export function classicChunk(surface: SurfaceTraits, pass: PassTraits): ShaderChunk | undefined {
  const { imageLight, ownLights } = pass;
  if (!imageLight || !surface.lit || surface.shading === 'pbr' || surface.shading === 'toon') return;
  return {
    fragmentHead: imageLightCode(imageLight, pass),
    shade: /* glsl */ `
      ${ownLights ? '' : 'color = emissive;'}
      color += (base.rgb * irradiance(n) * ${termFactor(surface, 'ambient')} +
        specular * reflection(n, v, ${ROUGHNESS}) * ${termFactor(surface, 'specular')}) * ${occlusion(surface)};
      ${keepShadows(surface, pass, 'base.rgb')}`,
    bindPass: (program, { scene }) => program.set('uToEnvironment', worldToEnvironment(scene)),
    bindDraw: bindImageLight,
  };
}
