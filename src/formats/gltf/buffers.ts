import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import { openDecoder, type LoadDecoder } from '../decoders/open.js';
import { dataUrlBytes } from '../shared/data-url.js';
import type { ReadSideFile } from '../shared/model.js';
import { once } from '../shared/once.js';
import type { Container } from './container.js';
import { MESHOPT } from './extensions.js';
import { packedForm, sideFileOf, usedBufferLengths } from './sources.js';

/** The bytes of a buffer view, by its index. */
export type ViewAt = (index: number) => Uint8Array;

/** Reads the buffers that views draw on. The fallback for compressed views is never needed, and stays empty. */
function readBuffers({ json, binary }: Container, readSideFile: ReadSideFile): Promise<Uint8Array[]> {
  const lengths = usedBufferLengths(json);
  return Promise.all(
    (json.buffers ?? []).map(async ({ uri }, i) => {
      const length = lengths.get(i);
      if (length === undefined) return new Uint8Array();
      const file = sideFileOf(uri);
      const bytes = file ? await readSideFile(file) : uri ? dataUrlBytes(uri) : binary;
      if (!bytes || bytes.length < length) {
        throw fault('gltf-cut-off', file ? `"${file}"` : `buffer ${i}`, length, bytes?.length ?? 0);
      }
      return bytes;
    }),
  );
}

/** A plain view lies over its buffer, and a compressed one is unpacked when it is first asked for. */
export async function openViews(
  container: Container,
  readSideFile: ReadSideFile,
  loadDecoder: LoadDecoder,
): Promise<ViewAt> {
  const { bufferViews, extensionsUsed } = container.json;
  const buffers = await readBuffers(container, readSideFile);
  const meshopt = extensionsUsed!.includes(MESHOPT) ? await openDecoder('meshopt', loadDecoder) : undefined;
  const bytesOf = ({ buffer, byteOffset = 0, byteLength }: GLTF.IBufferView): Uint8Array =>
    buffers[buffer].subarray(byteOffset, byteOffset + byteLength);
  return once((index: number) => {
    const packed = packedForm(bufferViews![index]);
    if (!packed) return bytesOf(bufferViews![index]);
    const { count, byteStride, mode, filter } = packed;
    const unpacked = new Uint8Array(count * byteStride);
    meshopt!.decodeGltfBuffer(unpacked, count, byteStride, bytesOf(packed), mode, filter);
    return unpacked;
  });
}
