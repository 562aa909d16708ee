import { cross, dot, length, scale, subtract, transformMat3 } from 'gl-matrix/esm/vec3.js';
import { normalMatrix } from '../math/matrices.js';
import type { ShaderChunk } from '../render/shader-chunk.js';
import { COFACTORS } from '../render/standard-shader.js';

// Wires that lie closer than their width would hide the surface, so they fade as they crowd on the screen.

/** About the most of a surface that its wires cover. */
const MAX_INK = 0.3;

/** For each vertex, the area of its triangles for each length of their wires, as a vector along their normal. */
export function wireSpacing(
  positions: Float32Array,
  triangles: ArrayLike<number>,
  spacing: Float32Array = new Float32Array(positions.length),
): Float32Array {
  const perimeters = new Float32Array(positions.length / 3);
  const [ab, ac, bc, area] = [0, 1, 2, 3].map(() => [0, 0, 0]);
  spacing.fill(0);
  for (let at = 0; at < triangles.length; at += 3) {
    for (let k = 0; k < 3; k++) {
      const a = positions[triangles[at] * 3 + k];
      ab[k] = positions[triangles[at + 1] * 3 + k] - a;
      ac[k] = positions[triangles[at + 2] * 3 + k] - a;
    }
    // Twice the area, since two triangles share each wire.
    cross(area, ab, ac);
    const perimeter = length(ab) + length(ac) + length(subtract(bc, ac, ab));
    for (let corner = at; corner < at + 3; corner++) {
      const vertex = triangles[corner];
      const start = vertex * 3;
      // Triangles that are wound against each other must not cancel.
      const agreement =
        area[0] * spacing[start] + area[1] * spacing[start + 1] + area[2] * spacing[start + 2];
      for (let k = 0; k < 3; k++) spacing[start + k] += agreement < 0 ? -area[k] : area[k];
      perimeters[vertex] += perimeter;
    }
  }
  for (let k = 0; k < spacing.length; k++) spacing[k] /= perimeters[Math.floor(k / 3)] || 1;
  return spacing;
}

/** Fades lines whose normals come from `wireSpacing`. Seen at a slant they are closer, but an outline keeps some ink. */
export const FADE_WHERE_CROWDED: ShaderChunk = {
  vertexHead: 'out vec2 vRoom;',
  // How far apart they are seen, and how long their round ends are against themselves: in line widths, where w is 1.
  project: /* glsl */ `{
    vec3 spacing = ${COFACTORS} * normal * 3. / (length(m[0]) + length(m[1]) + length(m[2]));
    spacing /= 8. * uPixel.y * max(aSize * uPixel.x, 1.);
    float seen = abs(dot(spacing, normalize(uViewer.xyz - vPosition * uViewer.w))) + .1 * length(spacing);
    vRoom = vec2(seen, aSize > 0. ? .2 / max(length(spacing), 1e-20) : 0.);
  }`,
  fragmentHead: 'in vec2 vRoom;',
  surface: `base.a*=min(${MAX_INK}*vRoom.x*gl_FragCoord.w/(1.+vRoom.y/gl_FragCoord.w),1.);`,
};

/**
 * The alpha that gives about as much ink where wires are one shape, which does not darken where it covers itself. `pixel` is
 * the width of one in the world, and `width` the wire's in pixels.
 */
export function wireInk(
  model: number[],
  own: Float32Array,
  toViewer: number[],
  pixel: number,
  width: number,
): number {
  const columns = [0, 4, 8].map((at) => model.slice(at, at + 3));
  const volume = dot(columns[0], cross([], columns[1], columns[2])) || 1;
  const size = (length(columns[0]) + length(columns[1]) + length(columns[2])) / 3;
  const spacing = scale(
    [],
    transformMat3([], own, normalMatrix(model)),
    volume / size / pixel / Math.max(width, 1),
  );
  const seen = Math.abs(dot(spacing, toViewer)) + 0.1 * length(spacing);
  return Math.min((MAX_INK * seen) / (1 + 0.2 / seen) + MAX_INK / 3, 1);
}
