import { Accessor, BufferUtils, type GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import { createBudget, type Spend } from '../shared/budget.js';
import type { ReadSideFile } from '../shared/model.js';
import type { Container } from './container.js';
import { checkCounts, packedForm, sideFileOf, usedBufferLengths } from './sources.js';

/** Checks that every accessor lies inside its view, and spends what it will take as floats. */
export function checkAccessors({ accessors = [], bufferViews = [] }: GLTF.IGLTF, spend: Spend): void {
  const spendOnViews = createBudget();
  bufferViews.forEach((view, i) => {
    const packed = packedForm(view);
    if (!packed) return;
    checkCounts(`bufferViews.${i}`, packed.count, packed.byteStride);
    spendOnViews((view.byteLength = packed.count * packed.byteStride));
  });
  accessors.forEach((accessor, i) => {
    const place = `accessors.${i}`;
    const checkRange = (part: { bufferView?: number; byteOffset?: number }, count: number, size: number) => {
      // Set here, or the reader would give the parts of a sparse accessor the accessor's own offset.
      part.byteOffset ??= 0;
      checkCounts(place, count, part.byteOffset);
      if (part.bufferView === undefined) return;
      const view = bufferViews[part.bufferView];
      // Old exporters write 0 for "tightly packed".
      view.byteStride ||= undefined;
      const stride = view.byteStride ?? size;
      checkCounts(place, stride);
      if (part.byteOffset + (count - 1) * stride + size > view.byteLength) {
        throw fault('gltf-damaged', `${place} has ${count} entries, more than its buffer view holds`);
      }
    };
    const components = Accessor.getElementSize(accessor.type);
    const size = components * Accessor.getComponentSize(accessor.componentType);
    checkRange(accessor, accessor.count, size);
    if (accessor.sparse) {
      const { count, indices, values } = accessor.sparse;
      checkRange(indices, count, Accessor.getComponentSize(indices.componentType));
      checkRange(values, count, size);
    }
    spend(accessor.count * components * 4);
  });
}

/** Reads the buffers that views draw on. The fallback for compressed views is never needed, and stays empty. */
export async function readBuffers(
  { json, binary }: Container,
  readSideFile: ReadSideFile,
): Promise<Uint8Array[]> {
  const lengths = usedBufferLengths(json);
  return Promise.all(
    (json.buffers ?? []).map(async ({ uri }, i) => {
      const length = lengths.get(i);
      if (length === undefined) return new Uint8Array();
      const file = sideFileOf(uri);
      const bytes = file ? await readSideFile(file) : uri ? BufferUtils.createBufferFromDataURI(uri) : binary;
      if (!bytes || bytes.length < length) {
        throw fault('gltf-cut-off', file ? `"${file}"` : `buffer ${i}`, length, bytes?.length ?? 0);
      }
      return bytes;
    }),
  );
}
