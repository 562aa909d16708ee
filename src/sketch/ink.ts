import type { Primitive } from '../scene/primitives.js';
import { meanTexel, meanVertexColor } from './mean-color.js';

const DARK = [0.08, 0.1, 0.15];
const LIGHT = [0.9, 0.92, 0.95];
export const GREY = [0.5, 0.53, 0.6];

/** The overall colour of one instance, with its vertex colours, its texture and its glow. */
function toneOf({ range, geometry, material }: Primitive, instance: number): number[] {
  const [color, glow] = (['color', 'emissive'] as const).map((field) =>
    range!.batch.instances.read(field, range!.start + instance),
  );
  const maps = material.textures.filter(({ role }) => role === 'color');
  const vertices = meanVertexColor(geometry);
  const texels = maps.length === 1 ? meanTexel(maps[0].source) : undefined;
  // A map confines the glow to a few places.
  const glows = !material.textures.some(({ role }) => role === 'emissive');
  const tone = [0, 1, 2].map(
    (k) => color[k] * (vertices?.[k] ?? 1) * (texels?.[k] ?? 1) + (glows ? glow[k] : 0),
  );
  return [...tone, color[3]];
}

/** The colour of lines on a primitive: dark on a light one, and grey where the page shows through. */
export function inkFor(primitive: Primitive, instance = 0, onDark = LIGHT): number[] {
  const [red, green, blue, alpha] = toneOf(primitive, instance);
  // A dark grey has no hue to set it off from the ink, so it needs more light.
  const isDark = 0.3 * red + 0.59 * green + 0.11 * blue < 0.22 || Math.max(red, green, blue) < 0.32;
  return alpha < 0.5 ? GREY : isDark ? onDark : DARK;
}
