import { distance, dot } from 'gl-matrix/esm/vec3.js';
import { clamp, mix, wayBetween } from '../math/vectors.js';
import { isAmbient, type Light } from '../scene/lights.js';
import type { Shading } from '../scene/values.js';

// The equation of `lighting.ts` and `shadings.ts`, on the CPU.

/** What one light that has a direction does at a point. */
export interface Shine {
  /** The unit vector toward the light. */
  l: number[];
  /** The share of its colour that arrives. */
  arrives: number;
  /** n·l, and n·h or r·v. */
  facing: number;
  alignment: number;
  /** What the arriving light is multiplied by in each term: 0 behind the surface, and a step under `toon`. */
  diffuse: number;
  specular: number;
}

function shareArriving({ type, direction, decay, range, cone }: Light, way: number[], away: number): number {
  const reach = range ? (away * away) / (range * range) : 0;
  const left = clamp(1 - reach * reach);
  const share = left * left * (decay ? away ** -decay : 1);
  if (type !== 'spot') return share;
  const edge = clamp((dot(way, direction) - cone![0]) / Math.max(cone![1] - cone![0], 1e-6));
  return share * edge * edge * (3 - 2 * edge);
}

/** `n` is the unit normal, and `v` the unit vector toward the eye. */
export function shineOf(
  light: Light,
  shading: Shading,
  shininess: number,
  point: number[],
  n: number[],
  v: number[],
): Shine {
  const isFar = light.type === 'directional';
  const l = isFar ? light.direction : wayBetween(point, light.position);
  const facing = dot(n, l);
  const [nv, lv] = [dot(n, v), dot(l, v)];
  const alignment = shading === 'phong' ? 2 * facing * nv - lv : (facing + nv) / Math.sqrt(2 + 2 * lv) || 0;
  const power = facing > 0 ? Math.max(alignment, 1e-20) ** shininess : 0;
  const isToon = shading === 'toon';
  return {
    l,
    arrives: isFar ? 1 : shareArriving(light, l, distance(point, light.position)),
    facing,
    alignment,
    diffuse: Math.max(0, isToon ? Math.ceil(facing * 3) / 3 : facing),
    specular: isToon ? +(power >= 0.5) : power,
  };
}

/** The ambient, diffuse and specular light at a point, before the surface's colours multiply it: r g b of each. */
export function sumLightsAt(
  lights: Light[],
  shading: Shading,
  shininess: number,
  point: number[],
  n: number[],
  eye: number[],
): number[] {
  const v = wayBetween(point, eye);
  const sums = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (const light of lights) {
    const { type, color, ground, direction } = light;
    if (isAmbient(light)) {
      const glow = type === 'ambient' ? color : mix(ground!, color, dot(n, direction) / 2 + 0.5);
      for (let k = 0; k < 3; k++) sums[k] += glow[k];
      continue;
    }
    const { arrives, diffuse, specular } = shineOf(light, shading, shininess, point, n, v);
    for (let k = 0; k < 3; k++) {
      sums[3 + k] += color[k] * arrives * diffuse;
      sums[6 + k] += color[k] * arrives * specular;
    }
  }
  return sums;
}
