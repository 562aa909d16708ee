import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
/** Where a GLB file's first chunk, its JSON, starts. */
const JSON_START = 20;

export interface Container {
  json: GLTF.IGLTF;
  binary?: Uint8Array;
}

/** Where the JSON lies, if the file is sound. */
function jsonRange(bytes: Uint8Array): [start: number, length: number] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isGlb = bytes.length >= JSON_START && view.getUint32(0, true) === MAGIC;
  return isGlb ? [JSON_START, view.getUint32(JSON_START - 8, true)] : [0, bytes.length];
}

export const jsonLength = (bytes: Uint8Array): number => jsonRange(bytes)[1];

/** The JSON as text, unchecked, for a glance that costs less than parsing it. */
export function jsonText(bytes: Uint8Array): string {
  const [start, length] = jsonRange(bytes);
  return new TextDecoder().decode(bytes.subarray(start, start + length));
}

/** Splits a .gltf or .glb file into its JSON and, without copying, its binary chunk. */
export function openContainer(bytes: Uint8Array): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (offset: number): number => view.getUint32(offset, true);
  const need = (length: number): void => {
    if (bytes.length < length) throw fault('gltf-cut-off', 'the GLB file', length, bytes.length);
  };
  if (bytes.length < 4 || word(0) !== MAGIC) return { json: readJson(bytes) };

  need(12);
  if (word(4) !== 2) throw fault('gltf-version', `${word(4)}.0`);
  const end = Math.min(word(8), bytes.length);
  const chunks = new Map<number, Uint8Array>();
  // Some exporters miscount the total, so it is believed only where a chunk is cut short too.
  for (let at = 12; at + 8 <= end && chunks.size < 2 && word(at); at += 8 + word(at)) {
    const chunkEnd = at + 8 + word(at);
    if (chunkEnd > bytes.length) need(Math.max(chunkEnd, word(8)));
    if ([JSON_CHUNK, BINARY_CHUNK].includes(word(at + 4))) {
      chunks.set(word(at + 4), bytes.subarray(at + 8, chunkEnd));
    }
  }
  if (chunks.size < 2) need(word(8));
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw fault('gltf-damaged', 'the GLB file has no JSON chunk');
  return { json: readJson(text), binary: chunks.get(BINARY_CHUNK) };
}

function readJson(bytes: Uint8Array): GLTF.IGLTF {
  let end = bytes.length;
  // Padding should be spaces, but zeros are common.
  while (bytes[end - 1] === 0) end--;
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  } catch (error) {
    throw fault('gltf-not-gltf', (error as Error).message);
  }
  // glTF 1.0 kept its parts in objects, and could leave the version out.
  const version = json?.asset?.version ?? (json?.meshes && !Array.isArray(json.meshes) ? '1.0' : undefined);
  if (version === undefined) throw fault('gltf-not-gltf', 'it names no version');
  if (parseInt(version) !== 2) throw fault('gltf-version', String(version));
  return json;
}
