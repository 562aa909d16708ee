import { cross, normalize, scale } from 'gl-matrix/esm/vec3.js';
import type { ImageLight } from '../slots.js';

// A grey room with four soft boxes, as a formula: it needs no file and no filtering at the start.
// Angles are measured as 1 - cos, which is in proportion to solid angle. A blur that widens a lamp in that
// measure and dims it by the same factor keeps its energy.

/** `power` is what it adds to a white surface that faces it. `tall` is its height over its width. */
const LAMPS = [
  { toward: [-0.55, 0.6, 0.6], size: 0.04, tall: 0.8, power: 0.62 },
  { toward: [0.9, 0.2, 0.35], size: 0.035, tall: 2.4, power: 0.26 },
  { toward: [0.35, 0.7, -0.65], size: 0.04, tall: 0.45, power: 0.34 },
  { toward: [-0.8, 0.15, -0.55], size: 0.03, tall: 2.4, power: 0.2 },
].map(({ toward, tall, ...lamp }) => {
  const axis = normalize([], toward);
  const across = normalize([], cross([], axis, [0, 1, 0]));
  const up = cross([], across, axis);
  return { ...lamp, axis, across: scale([], across, tall ** 0.5), up: scale([], up, tall ** -0.5) };
});

/** One property of all four lamps, as the arguments of a GLSL vector or matrix. */
const all = (pick: (lamp: (typeof LAMPS)[0]) => number | Iterable<number>): string =>
  LAMPS.map(pick)
    .flatMap((value) => (typeof value === 'number' ? value : [...value]))
    .map((value) => value.toFixed(4))
    .join();

const ROOM = /* glsl */ `
  float room(vec3 d, float roughness) {
    float blur = min(roughness * roughness * 2. + .04, 1.);
    return .34 + .06 * d.z - (1. - blur) * .08 * d.y + mix(.15, .1, blur) * clamp(d.y / blur, -1., 1.);
  }`;

/** The studio without its lamps, for scenes that bring their own. */
export const emptyStudio: ImageLight = {
  code: /* glsl */ `${ROOM}
    vec3 gathered(vec3 n) { return vec3(room(n, 1.)); }
    vec3 mirrored(vec3 d, float roughness) { return vec3(room(d, roughness)); }`,
};

export const studio: ImageLight = {
  code: /* glsl */ `${ROOM}
    const mat4x3 LAMP_AXES = mat4x3(${all((lamp) => lamp.axis)});
    const vec4 LAMP_SIZES = vec4(${all((lamp) => lamp.size)}), LAMP_POWERS = vec4(${all((lamp) => lamp.power)});
    vec3 gathered(vec3 n) { return vec3(.34 + .06 * n.z + .1 * n.y + dot(max(n * LAMP_AXES, 0.), LAMP_POWERS)); }
    vec3 mirrored(vec3 d, float roughness) {
      float alpha = roughness * roughness;
      vec4 across = d * mat4x3(${all((lamp) => lamp.across)}), up = d * mat4x3(${all((lamp) => lamp.up)});
      vec4 disc = 1. - d * LAMP_AXES, square = max(max(across * across, up * up) * .64, disc * .25);
      float edge = min(roughness * 2. + .04, 1.);
      vec4 size = mix(LAMP_SIZES, vec4(.5), alpha), from = mix(square, disc, edge) / size, tail = 1. / (1. + from * .5);
      // No edge is narrower than a pixel, or a small mirror would sparkle.
      vec4 soft = clamp(fwidth(from), edge, 1.);
      vec4 lamps = mix(1. - smoothstep(1. - soft, 1. + soft, from), tail * tail * tail, edge * edge);
      return vec3(room(d, roughness) + dot(lamps, LAMP_POWERS * .5 / size));
    }`,
};
