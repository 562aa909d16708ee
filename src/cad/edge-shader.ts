import { tableEntry } from '../gl/float-table.js';
import { HIGH_PRECISION } from '../gl/precision.js';
import type { ProgramSource } from '../gl/program.js';
import { FOGGED } from '../render/fog.js';

// A depth test would let a face hide the half of a line that lies over it. So a line is tested only along its middle,
// against depths that were drawn beforehand, and is then drawn at its whole width or not at all.

/** `uPen` holds the size of the picture and half the width of a line, in pixels. */
const head = (way: string): string => /* glsl */ `#version 300 es
  ${HIGH_PRECISION}
  uniform vec3 uPen;
  ${way} vec3 vFrom, vTo;`;

/** Six vertices make the rectangle around each segment of a table. */
const VERTEX = /* glsl */ `
  uniform highp sampler2D uEnds;
  uniform mat4 uToClip;
  vec4 end(int index) { return uToClip * vec4(${tableEntry('uEnds', 'index')}.xyz, 1); }
  void main() {
    vec4 from = end(gl_VertexID / 6 * 2), to = end(gl_VertexID / 6 * 2 + 1);
    gl_Position = vec4(2, 2, 2, 1);
    for (int side = 0; side < 6; side++) {
      float way = float(side % 2 * 2 - 1), room = side < 4 ? 1.1 : 1.;
      float a = from.w * room + from[side / 2] * way, b = to.w * room + to[side / 2] * way;
      if (a < 0. && b < 0.) return;
      vec4 crossing = mix(from, to, a / (a - b));
      if (a < 0.) from = crossing;
      if (b < 0.) to = crossing;
    }
    vFrom = (from.xyz / from.w * .5 + .5) * vec3(uPen.xy, 1);
    vTo = (to.xyz / to.w * .5 + .5) * vec3(uPen.xy, 1);
    vec2 along = vTo.xy - vFrom.xy;
    along = (length(along) > 1e-3 ? normalize(along) : vec2(1, 0)) * (uPen.z + .5);
    int corner = gl_VertexID % 6;
    vec2 at = corner < 2 || corner == 5 ? vFrom.xy - along : vTo.xy + along;
    at += vec2(-along.y, along.x) * float(corner % 2 * 2 - 1);
    gl_Position = vec4(at / uPen.xy * 2. - 1., 0, 1);
  }`;

/**
 * Layer 0 of `uDepths` has the opaque meshes, and layer 1 the see-through ones. `uBehind` is 1 to draw what lies behind
 * those, -1 to draw the rest, and 0 where there are none. `uSlack` gives a pixel's depth at a depth z as x · z + y.
 */
const FRAGMENT = /* glsl */ `
  uniform highp sampler2DArray uDepths;
  uniform vec3 uColor;
  uniform vec2 uSlack, uFogRange;
  uniform vec4 uFog, uViewer;
  uniform mat4 uFromClip;
  uniform float uBehind;
  out vec4 pixel;
  bool isSeen(vec3 at, int layer) {
    float farthest = 0.;
    for (int k = 0; k < 4; k++) {
      ivec2 texel = clamp(ivec2(floor(at.xy - .5)) + ivec2(k % 2, k / 2), ivec2(0), ivec2(uPen.xy) - 1);
      farthest = max(farthest, texelFetch(uDepths, ivec3(texel, layer), 0).r);
    }
    return at.z < farthest + abs(uSlack.x * at.z + uSlack.y) + 3e-7;
  }
  void main() {
    vec2 along = vTo.xy - vFrom.xy;
    float share = dot(along, along) > 1e-6 ? dot(gl_FragCoord.xy - vFrom.xy, along) / dot(along, along) : step(vTo.z, vFrom.z);
    vec3 middle = mix(vFrom, vTo, clamp(share, 0., 1.));
    float cover = clamp(uPen.z + .5 - distance(gl_FragCoord.xy, middle.xy), 0., min(1., 2. * uPen.z));
    if (cover == 0. || !isSeen(middle, 0) || uBehind != 0. && isSeen(middle, 1) == (uBehind > 0.)) discard;
    vec4 place = uFromClip * vec4(middle / vec3(uPen.xy, 1) * 2. - 1., 1);
    vec3 vPosition = place.xyz / place.w;
    pixel = vec4(uFog.a > 0. ? mix(uColor, uFog.rgb, clamp(${FOGGED}, 0., 1.) * uFog.a) : uColor, 1) * cover;
  }`;

export const edgeShader = (): ProgramSource => ({
  vertex: head('out') + VERTEX,
  fragment: head('in') + FRAGMENT,
  attributes: {},
});
