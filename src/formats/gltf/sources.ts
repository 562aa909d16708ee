// Where a file's buffers and images lie, told from its JSON alone.
import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import { createBudget } from '../shared/budget.js';
import { MESHOPT } from './extensions.js';

interface MeshoptView extends GLTF.IBufferView {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

/** The name of the side file that a URI stands for. Exporters differ on escaping, and some write Windows paths. */
export function sideFileOf(uri?: string): string | undefined {
  if (!uri || /^data:/i.test(uri)) return undefined;
  if (/^https?:/i.test(uri)) return uri;
  try {
    uri = decodeURIComponent(uri);
  } catch {
    // A bare % means that the name was not escaped.
  }
  return uri.replaceAll('\\', '/');
}

export const isDeclaredKtx2 = ({ uri, mimeType }: GLTF.IImage): boolean =>
  mimeType === 'image/ktx2' ||
  /^data:image\/ktx2/i.test(uri ?? '') ||
  /\.ktx2($|\?)/i.test(sideFileOf(uri) ?? '');

export const packedForm = (view: GLTF.IBufferView): MeshoptView | undefined =>
  view.extensions?.[MESHOPT] as MeshoptView | undefined;

export function checkCounts(place: string, ...counts: unknown[]): void {
  if (!counts.every((count) => Number.isInteger(count) && (count as number) >= 0)) {
    throw fault('gltf-damaged', `${place} has a size or an offset that is not a whole number`);
  }
}

/** How many bytes the views draw on, by the index of their buffer. The fallback for compressed views has no entry. */
export function usedBufferLengths({ bufferViews = [] }: GLTF.IGLTF): Map<number, number> {
  const lengths = new Map<number, number>();
  bufferViews.forEach((view, i) => {
    const { buffer, byteOffset = 0, byteLength } = packedForm(view) ?? view;
    checkCounts(`bufferViews.${i}`, buffer, byteOffset, byteLength);
    lengths.set(buffer, Math.max(lengths.get(buffer) ?? 0, byteOffset + byteLength));
  });
  const spend = createBudget();
  lengths.forEach((length) => spend(length));
  return lengths;
}
