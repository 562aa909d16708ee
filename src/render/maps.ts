import { followsTangents, NORMAL_MAP_HEAD, TANGENT_VERTEX, tiltNormal } from './normal-mapping.js';
import type { ShaderChunk } from './shader-chunk.js';
import { strengthOfMap } from './texture-code.js';
import type { PassTraits, SurfaceTraits, TextureTraits } from './traits.js';

// Textures that give a surface something other than its colour.

export const tiltsNormal = ({ role }: TextureTraits): boolean => role === 'normal' || role === 'bump';

export const hasTangentVarying = (surface: SurfaceTraits): boolean =>
  surface.textures.some((texture) => followsTangents(surface, texture));

/** GLSL for the share of light from all around that the occlusion maps let in. */
export const occlusion = ({ textures }: SurfaceTraits): string =>
  textures
    .flatMap(({ role }, k) => (role === 'occlusion' ? `mix(1.,map${k}.r,${strengthOfMap(k)})` : []))
    .join('*') || '1.';

function applyMap(surface: SurfaceTraits, k: number, depthOnly: boolean): string {
  const texture = surface.textures[k];
  const { role } = texture;
  const pbr = surface.shading === 'pbr';
  const map = `map${k}`;
  const strength = strengthOfMap(k);
  // An image with holes masks by its alpha, and any other by its brightness.
  if (role === 'opacity')
    return `base.a*=mix(1.,${map}.a${texture.hasHoles ? '' : `*dot(${map}.rgb,vec3(1./3.))`},${strength});`;
  if (depthOnly) return '';
  if (tiltsNormal(texture)) return tiltNormal(surface, k);
  if (role === 'emissive') return `emissive*=${map}.rgb*${texture.onModel ? '' : `${map}.a*`}${strength};`;
  if (role === 'metal-rough' && pbr) return `metalRough*=${map}.bg;`;
  if (role !== 'specular') return '';
  // Under `pbr`, a specular map makes its dark parts matt.
  return pbr
    ? `metalRough.y=mix(metalRough.y,1.,(1.-${map}.g)*${strength});`
    : `specular*=mix(vec3(1),${map}.rgb*${map}.a,${strength});`;
}

export function mapsChunk(surface: SurfaceTraits, { depthOnly }: PassTraits): ShaderChunk | undefined {
  const { textures } = surface;
  if (textures.every(({ role }) => role === 'color')) return;
  const tilts = !depthOnly && textures.some(tiltsNormal);
  const tangents = tilts && hasTangentVarying(surface);
  return {
    ...(tangents && TANGENT_VERTEX),
    fragmentHead: (tilts ? NORMAL_MAP_HEAD : '') + (tangents ? 'in vec4 vTangent;' : ''),
    surface: textures.map((_, k) => applyMap(surface, k, depthOnly)).join(''),
    shade:
      surface.lit && surface.shading !== 'pbr' ? `color-=base.rgb*ambient*(1.-${occlusion(surface)});` : '',
  };
}
