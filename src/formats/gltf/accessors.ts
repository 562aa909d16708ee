import type { Accessor } from '@gltf-transform/core';
import { toSrgb } from '../../math/color.js';

/** The integer that stands for 1 in a normalised accessor, by component type. */
const ONE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

const converted = new WeakMap<Accessor, Float32Array>();

/** An accessor's numbers as floats, shared by all who ask. */
export function floatsOf(accessor: Accessor): Float32Array {
  const array = accessor.getArray()!;
  if (array instanceof Float32Array) return array;
  let floats = converted.get(accessor);
  if (!floats) {
    converted.set(accessor, (floats = new Float32Array(array)));
    const one = accessor.getNormalized() && ONE[accessor.getComponentType()];
    if (one) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / one, -1);
  }
  return floats;
}

/** glTF's colours are linear, and a model's are sRGB-encoded. */

export const colorToSrgb = (color: number[]): number[] =>
  color.map((part, i) => (i < 3 ? toSrgb(part) : part));
