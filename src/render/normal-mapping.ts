import { strengthOfMap } from './texture-code.js';
import type { SurfaceTraits, TextureTraits } from './traits.js';

/** How far white stands above black in a height map, as a share of the image's width. */
const BUMP_HEIGHT = 0.01;

export const NORMAL_MAP_HEAD = /* glsl */ `
  vec3 unit(vec3 a) { return a * inversesqrt(max(dot(a, a), 1e-30)); }

  // The ways in which u and v grow along the surface. It holds under any mirroring, and at any scale.
  mat2x3 uvAxes(vec3 n, vec2 at) {
    vec3 dx = dFdx(vPosition), dy = dFdy(vPosition);
    float size = 1. / (length(dx) + length(dy));
    vec3 x = cross(dy * size, n), y = cross(n, dx * size);
    float hand = sign(dot(dx, x));
    vec2 alongX = dFdx(at) * hand, alongY = dFdy(at) * hand;
    return mat2x3(unit(x * alongX.x + y * alongY.x), unit(x * alongX.y + y * alongY.y));
  }

  // A height map's texel as a normal map's, with y along v.
  vec3 slopeOf(sampler2D map, mat4 placement, vec2 at, float height) {
    vec2 reach = max(placement[3].xy * 2., fwidth(at) * .5), span = reach * placement[2].zw;
    at = placement[2].xy + at * placement[2].zw;
    vec2 rise = vec2(
      texture(map, at + vec2(span.x, 0)).g - texture(map, at - vec2(span.x, 0)).g,
      texture(map, at + vec2(0, span.y)).g - texture(map, at - vec2(0, span.y)).g);
    return vec3(-rise / reach * .5 * height, 1);
  }`;

export const TANGENT_VERTEX = {
  vertexHead: 'out vec4 vTangent;',
  project: /* glsl */ `
    vTangent = vec4(m * tangent.xyz, determinant(m) < 0. ? -tangent.w : tangent.w);
    vTangent.xyz *= inversesqrt(max(dot(vTangent.xyz, vTangent.xyz), 1e-36));`,
};

/** What `uvAxes` gives, from a file's tangents. */
export const TANGENT_AXES = 'mat2x3(unit(vTangent.xyz),unit(cross(vTangent.xyz,vNormal))*sign(vTangent.w))';

/** A file's tangents hold for its own normal map, unless that is turned or mirrored. */
export const followsTangents = (
  { tangents, smooth }: SurfaceTraits,
  { role, fromTop, upright }: TextureTraits,
): boolean => role === 'normal' && fromTop && upright && tangents && smooth;

/** GLSL that tilts `n` by a normal or bump map. From behind, every bump is a dent. */
export function tiltNormal(surface: SurfaceTraits, k: number): string {
  const texture = surface.textures[k];
  const { fromTop, pattern } = texture;
  const heights = (height: number): string => `slopeOf(uMap${k},uPlacement${k},uv${k},${height})`;
  // Green points up the image, whichever way v runs.
  let tilt = `(map${k}.xyz*2.-1.)*vec3(1,${fromTop ? -1 : 1},1)`;
  let choice = '';
  // A built-in pattern has no normals, so it is read as heights. Mortar is lighter than brick, and lies lower.
  if (pattern) tilt = heights(pattern === 'bricks' ? -BUMP_HEIGHT * 2 : BUMP_HEIGHT);
  else if (texture.role === 'bump')
    // Blender and others save normal maps under MTL's name for height maps. Their mean colour gives them away.
    choice = `vec3 mean=textureLod(uMap${k},vec2(.5),20.).rgb;if(mean.b<max(.7,max(mean.r,mean.g)+.12))tilt=${heights(BUMP_HEIGHT)};`;
  const back = surface.smooth ? 'behind' : '!gl_FrontFacing';
  const axes = followsTangents(surface, texture) ? TANGENT_AXES : `uvAxes(n,uv${k})`;
  return /* glsl */ `{
    vec3 tilt = ${tilt};
    ${choice}
    n = normalize(${axes} * tilt.xy * (${back} ? -1. : 1.) * ${strengthOfMap(k)} + n * max(tilt.z, 1e-3));
  }`;
}
