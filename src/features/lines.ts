import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { isLines, segmentIndices } from '../geometry/primitives.js';
import { renderFeatures, type ShaderPart } from '../render/frame.js';
import type { Batch } from '../scene/batch.js';

// WebGL draws lines one pixel wide on most devices, so each segment becomes a rectangle that the shader widens.

const CORNERS = [0, 1, 2, 2, 3, 0];

interface Ribbon extends Geometry {
  /** Two vertex indices for each segment. */
  ends: Uint32Array;
}

const ribbons = new WeakMap<Geometry, Ribbon>();

/** In a material's `extras.lines`, asks for GL's own thin lines, which take a quarter of the vertices. */
export const HAIRLINES = {};

type Numbers = Float32Array | Uint8Array;

/** Copies each end's numbers to its two corners, into `old` where there is one. */
function spread<T extends Numbers>(ends: Uint32Array, size: number, from?: T, old?: T): T | undefined {
  if (!from) return;
  const to = old ?? new (from.constructor as new (length: number) => T)(ends.length * 2 * size);
  for (let end = 0, at = 0; end < ends.length; end++, at += 2 * size)
    for (let k = 0; k < size; k++) to[at + k] = to[at + size + k] = from[ends[end] * size + k];
  return to;
}

function rectangles(count: number): Uint32Array {
  const indices = new Uint32Array(count * 6);
  for (let rectangle = 0; rectangle < count; rectangle++)
    for (let k = 0; k < 6; k++) indices[rectangle * 6 + k] = rectangle * 4 + CORNERS[k];
  return indices;
}

/**
 * Four vertices a segment. The tangent of each holds the segment's other end, and the side that it moves to:
 * ±1 at a free end, ±2 where the next segment carries on.
 */
function ribbonOf(lines: Geometry): Geometry {
  const known = ribbons.get(lines);
  if (known && known.version === lines.version) return known;
  const ends = known?.ends ?? segmentIndices(lines);
  const tangents = known?.tangents ?? new Float32Array(ends.length * 8);
  const { positions } = lines;
  for (let end = 0, at = 0; end < ends.length; end++, at += 8) {
    const joined = ends[end] === ends[(end + (end % 2 ? 1 : ends.length - 1)) % ends.length];
    const other = ends[end ^ 1] * 3;
    for (let k = 0; k < 3; k++) tangents[at + k] = tangents[at + 4 + k] = positions[other + k];
    tangents[at + 3] = -(tangents[at + 7] = joined ? 2 : 1);
  }
  const ribbon = Object.assign(known ?? {}, {
    mode: TRIANGLES,
    ends,
    positions: spread(ends, 3, lines.positions, known?.positions)!,
    normals: spread(ends, 3, lines.normals, known?.normals),
    uvs: spread(ends, 2, lines.uvs, known?.uvs),
    colors: spread(ends, 4, lines.colors, known?.colors),
    joints: spread(ends, 4, lines.joints, known?.joints),
    weights: spread(ends, 4, lines.weights, known?.weights),
    tangents,
    indices: known?.indices ?? rectangles(ends.length / 2),
    bounds: lines.bounds,
    version: lines.version,
  } satisfies Ribbon);
  ribbons.set(lines, ribbon);
  return ribbon;
}

/** Draws a line nearer by its own width, so that one on a surface shows whole. */
const LIFT: ShaderPart = {
  id: 'lift',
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
 * In a see-through line that would cover the joints twice, so there they end square.
 */
const WIDEN: ShaderPart = {
  ...LIFT,
  id: 'lines',
  vertexHead: `${LIFT.vertexHead}out vec4 vAlong;`,
  project: /* glsl */ `
    vec4 here = gl_Position, there = uClip * (fromEye + model * vec4(aTangent.xyz - aPosition, 0));
    float hereAhead = here.z + here.w, thereAhead = there.z + there.w;
    // An end behind the near plane has no place on the screen, so it moves up to that plane.
    vec4 cut = mix(here, there, hereAhead / (hereAhead - thereAhead));
    if (hereAhead < 0. && thereAhead > 0.) here = cut;
    if (thereAhead < 0. && hereAhead > 0.) there = cut;
    vec2 way = (there.xy / there.w - here.xy / here.w) * uPixel.zw / 2.;
    float span = length(way), halfWidth = aSpecular.w * uPixel.x / 2., last = float(gl_VertexID >> 1 & 1);
    float flank = sign(aTangent.w), cap = abs(aTangent.w) > 1.5 && vColor.a < 1. ? 0. : 1.;
    way = span > 1e-4 ? way / span : vec2(1. - 2. * last, 0);
    here.xy += (vec2(-way.y, way.x) * flank - way * cap) * halfWidth * 2. / uPixel.zw * here.w;
    gl_Position = lift(here, 2. * halfWidth + 1.);
    // Multiplied by w here and divided in the fragment shader, it varies evenly over the screen.
    float along = span / halfWidth;
    vAlong = vec4(mix(-cap, along + cap, last), flank * (1. - 2. * last), along, 1) * here.w;`,
  fragmentHead: 'in vec4 vAlong;',
  start: /* glsl */ `
    vec3 onLine = vAlong.xyz / vAlong.w;
    float past = max(-onLine.x, onLine.x - onLine.z);
    if (past > 0. && length(vec2(past, onLine.y)) > 1.) discard;`,
};

// An author's own shader cannot widen them, and gets GL's lines as in a tutorial.
const isOurs = ({ geometry, material }: Batch): boolean => isLines(geometry) && !material.extras?.shader;
const isThin = ({ material }: Batch): boolean => material.extras?.lines === HAIRLINES;

renderFeatures.push({
  shaderPart: (batch) => isOurs(batch) && (isThin(batch) ? LIFT : WIDEN),
  geometry: (batch) => isOurs(batch) && !isThin(batch) && ribbonOf(batch.geometry),
});
