import { isLines } from '../geometry/primitives.js';
import type { Batch } from '../scene/batch.js';
import type { ShaderChunk } from './shader-chunk.js';

/** Draws a line nearer by its own width, so that one on a surface shows whole. */
export const HAIRLINES: ShaderChunk = {
  vertexHead: /* glsl */ `
    uniform vec2 uLift;
    vec4 lift(vec4 at, float pixels) {
      if (at.z > -at.w) at.z = max(at.z + dot(uLift, at.zw) * pixels, -at.w);
      return at;
    }`,
  project: /* glsl */ `gl_Position = lift(gl_Position, 2.);`,
  bindPass(program, { camera: { projection }, height }) {
    const pixel = 2 / Math.abs(projection[5]) / height;
    program.set('uLift', [projection[11] ? pixel : 0, projection[10] * pixel]);
  },
};

/**
 * Each end reaches half the width further and is rounded there, which also fills the joints of a strip.
 * In a transparent line that would cover the joints twice, so there both segments end on the line that halves their angle.
 */
export const WIDE_LINES: ShaderChunk = {
  ...HAIRLINES,
  vertexHead: `${HAIRLINES.vertexHead}centroid out vec4 vAlong;`,
  project: /* glsl */ `
    vec4 here = gl_Position, there = uViewProjection * (fromEye + model * vec4(aTangent.xyz - aPosition, 0));
    float hereAhead = here.z + here.w, thereAhead = there.z + there.w;
    // An end behind the near plane has no place on the screen, so it moves up to that plane.
    vec4 cut = mix(here, there, hereAhead / (hereAhead - thereAhead));
    if (hereAhead < 0. && thereAhead > 0.) here = cut;
    if (thereAhead < 0. && hereAhead > 0.) there = cut;
    vec2 way = (there.xy / there.w - here.xy / here.w) * uPixel.zw / 2.;
    float span = length(way), halfWidth = aSize * uPixel.x / 2., last = float(gl_VertexID >> 1 & 1);
    float flank = sign(aTangent.w), cap = 1.;
    way = span > 1e-4 ? way / span : vec2(1. - 2. * last, 0);
    if (abs(aTangent.w) > 1.5 && vColor.a < 1.) {
      vec4 onward = uViewProjection * (model * vec4(aUv2, 0));
      vec2 mean = way - normalize((onward.xy * here.w - here.xy * onward.w) * uPixel.zw);
      cap = flank * (mean.y * way.x - mean.x * way.y) / dot(mean, way);
      if (!(abs(cap) < 4.)) cap = 0.;
    }
    here.xy += (vec2(-way.y, way.x) * flank - way * cap) * halfWidth * 2. / uPixel.zw * here.w;
    gl_Position = lift(here, 2. * halfWidth + 1.);
    // Multiplied by w here and divided in the fragment shader, it varies evenly over the screen.
    float along = span / halfWidth;
    vAlong = vec4(mix(-cap, along + cap, last), flank * (1. - 2. * last), along, 1) * here.w;`,
  fragmentHead: 'centroid in vec4 vAlong;',
  start: /* glsl */ `
    vec3 onLine = vAlong.xyz / vAlong.w;
    float past = max(-onLine.x, onLine.x - onLine.z);
    if (past > 0. && length(vec2(past, onLine.y)) > 1.) discard;`,
};

/** Whether ribbons stand in for a batch's lines. An author's shader cannot widen them, and gets GL's lines as in a tutorial. */
export const hasWideLines = ({ geometry, material }: Batch): boolean =>
  isLines(geometry) && !material.customShader && !material.hairlines;
