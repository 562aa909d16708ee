import type { Primitive } from '../scene/primitives.js';

const DARK = [0.08, 0.1, 0.15];
const LIGHT = [0.9, 0.92, 0.95];
export const GREY = [0.5, 0.53, 0.6];

/** The colour of lines on a primitive: dark on a light one, and grey where the page shows through. */
export function inkFor({ range }: Primitive, instance = 0, onDark = LIGHT): number[] {
  const [red, green, blue, alpha] = range!.batch.instances.read('color', range!.start + instance);
  return alpha < 0.5 ? GREY : 0.3 * red + 0.59 * green + 0.11 * blue < 0.22 ? onDark : DARK;
}
