import type { GLTF } from '@gltf-transform/core';
import type { Numbers, NumberType } from '../shared/numbers.js';
import { once } from '../shared/once.js';
import type { ViewAt } from './buffers.js';
import { numberTypeOf, sizeOf, strideOf, type Start } from './layout.js';

/** The integer that stands for 1 in a normalised accessor, by component type. */
const ONE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** `count` entries of `size` numbers each. Its arrays are shared by all who ask. */
export interface Accessor {
  count: number;
  size: number;
  /** As the file stores them. */
  numbers: Numbers;
  floats(): Float32Array;
}

export type AccessorAt = (index: number) => Accessor;

function toFloats(numbers: Numbers, { normalized, componentType }: GLTF.IAccessor): Float32Array {
  if (numbers instanceof Float32Array) return numbers;
  const floats = new Float32Array(numbers);
  const one = normalized && ONE[componentType];
  if (one) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / one, -1);
  return floats;
}

/** Reads each accessor of a checked file when it is first asked for, unless a decoder has `unpacked` it. */
export function openAccessors(json: GLTF.IGLTF, viewAt: ViewAt, unpacked: Map<number, Numbers>): AccessorAt {
  /** The array lies over the file's own bytes where it can, since a copy would double a large model's memory. */
  function read({ bufferView, byteOffset }: Start, Type: NumberType, count: number, size: number): Numbers {
    if (bufferView === undefined) return new Type(count * size);
    const bytes = viewAt(bufferView).subarray(byteOffset);
    const entryBytes = size * Type.BYTES_PER_ELEMENT;
    const stride = strideOf(json.bufferViews![bufferView], entryBytes);
    if (stride === entryBytes && bytes.byteOffset % Type.BYTES_PER_ELEMENT === 0)
      return new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset, count * size);
    const packed = new Uint8Array(count * entryBytes);
    for (let from = 0, to = 0; to < packed.length; from += stride)
      for (let k = 0; k < entryBytes; k++) packed[to++] = bytes[from + k];
    return new Type(packed.buffer);
  }

  function numbersOf(accessor: GLTF.IAccessor, size: number): Numbers {
    const { count, sparse } = accessor;
    const Type = numberTypeOf(accessor);
    const base = read(accessor, Type, count, size);
    if (!sparse) return base;
    // Other accessors may lie over the same bytes.
    const numbers = base.slice();
    const values = read(sparse.values, Type, sparse.count, size);
    read(sparse.indices, numberTypeOf(sparse.indices), sparse.count, 1).forEach((entry, i) => {
      for (let k = 0; k < size; k++) numbers[entry * size + k] = values[i * size + k];
    });
    return numbers;
  }

  return once((index: number) => {
    const accessor = json.accessors![index];
    const size = sizeOf(accessor);
    const numbers = unpacked.get(index) ?? numbersOf(accessor, size);
    let floats: Float32Array | undefined;
    return {
      count: Math.floor(numbers.length / size),
      size,
      numbers,
      floats: () => (floats ??= toFloats(numbers, accessor)),
    };
  });
}
