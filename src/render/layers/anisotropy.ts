import type { Layer } from '../layer.js';
import { TANGENT_AXES } from '../normal-mapping.js';
import { factor, hasFactor, mapIn } from '../pbr/factors.js';
import type { SurfaceTraits } from '../traits.js';
import { hasTangents } from './tangent-space.js';

/** The ways in which u and v grow. Without tangents, glTF takes them from the normal map's coordinates. */
function axesOf(surface: SurfaceTraits): string {
  if (hasTangents(surface)) return TANGENT_AXES;
  const { textures } = surface;
  const map = textures[mapIn(surface, 'normal')] ?? textures[mapIn(surface, 'anisotropyTexture')];
  return `uvAxes(outward,vUv.${map?.uvSet ? 'zw' : 'xy'})`;
}

/**
 * `KHR_materials_anisotropy`: the surface is rougher along one direction. The surroundings are filtered for round
 * lobes, so they are mirrored about a normal that is bent as a groove's would be.
 */
export function anisotropyLayer(surface: SurfaceTraits): Layer {
  if (!hasFactor(surface, 'anisotropyStrength')) return {};
  const map = mapIn(surface, 'anisotropyTexture');
  return {
    // glTF's bitangent runs against v. Where there are no coordinates, any direction along the surface will do.
    prepare: /* glsl */ `
      mat3 stretch, squeeze;
      {
        float anisotropy = clamp(${factor(surface, 'anisotropyStrength')}, 0., 1.), turn = ${factor(surface, 'anisotropyRotation')};
        vec2 way = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * ${map < 0 ? 'vec2(1,0)' : `(map${map}.rg*2.-1.)`};
        vec3 across = cross(n, ${axesOf(surface)} * vec2(way.x, -way.y));
        across = unit(dot(across, across) > 1e-12 ? across : cross(n, vec3(1e-3, 1, 2e-3)));
        vec3 along = cross(across, n);
        float wide = mix(alpha, 1., anisotropy * anisotropy), straight = 1. - anisotropy * (1. - rough);
        stretch = mat3(along * wide, across * alpha, n);
        squeeze = mat3(along / wide, across / alpha, n);
        straight *= straight;
        glossNormal = unit(mix(unit(v - across * dot(v, across)), n, straight * straight));
      }`,
    light: /* glsl */ `
      vec3 squeezed = (l + v) * perHalf * squeeze;
      float spread = max(dot(squeezed, squeezed), 1.);
      lobe = .5 * nl * length(squeeze[0]) / (alpha * spread * spread * (nl * length(v * stretch) + nv * length(l * stretch)));`,
  };
}
