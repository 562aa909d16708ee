// How accessors lie in their buffer views, told from the JSON alone.
import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import { createBudget, type Spend } from '../shared/budget.js';
import { NUMBER_TYPES, type NumberType } from '../shared/numbers.js';
import { checkCounts, packedForm } from './sources.js';

const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** Where an accessor, or a part of a sparse one, starts. */
export type Start = Pick<GLTF.IAccessor, 'bufferView' | 'byteOffset'>;

function lookUp<Value>(table: Record<string, Value>, key: string | number): Value {
  if (Object.hasOwn(table, key)) return table[key];
  throw fault('gltf-damaged', `an accessor has the unknown type ${JSON.stringify(key)}`);
}

/** How many numbers make one entry. */
export const sizeOf = ({ type }: GLTF.IAccessor): number => lookUp(SIZES, type);

export const numberTypeOf = ({ componentType }: { componentType: number }): NumberType =>
  lookUp<NumberType>(NUMBER_TYPES, componentType);

/** The bytes from one entry to the next. Old exporters write 0 for "tightly packed". */
export const strideOf = (view: GLTF.IBufferView, entryBytes: number): number => view.byteStride || entryBytes;

/** Checks that every accessor lies inside its view, and spends what it will take as floats. */
export function checkLayout({ accessors = [], bufferViews = [] }: GLTF.IGLTF, spend: Spend): void {
  const spendOnViews = createBudget();
  bufferViews.forEach((view, i) => {
    const packed = packedForm(view);
    if (!packed) return;
    checkCounts(`bufferViews.${i}`, packed.count, packed.byteStride);
    spendOnViews((view.byteLength = packed.count * packed.byteStride));
  });
  accessors.forEach((accessor, i) => {
    const place = `accessors.${i}`;
    const checkRange = ({ bufferView, byteOffset }: Start, count: number, entryBytes: number): void => {
      checkCounts(place, count, (byteOffset ??= 0));
      if (bufferView === undefined) return;
      const view = bufferViews[bufferView];
      const stride = strideOf(view, entryBytes);
      checkCounts(place, stride);
      if (byteOffset + (count - 1) * stride + entryBytes > view.byteLength) {
        throw fault('gltf-damaged', `${place} has ${count} entries, more than its buffer view holds`);
      }
    };
    const entryBytes = sizeOf(accessor) * numberTypeOf(accessor).BYTES_PER_ELEMENT;
    checkRange(accessor, accessor.count, entryBytes);
    if (accessor.sparse) {
      const { count, indices, values } = accessor.sparse;
      checkRange(indices, count, numberTypeOf(indices).BYTES_PER_ELEMENT);
      checkRange(values, count, entryBytes);
    }
    spend(accessor.count * sizeOf(accessor) * 4);
  });
}
