import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { fault, isFault, type Fault } from '../../problems/fault.js';
import { openDecoder } from '../decoders/open.js';
import type { Services } from '../services.js';
import type { Spend } from '../shared/budget.js';
import type { ModelImage } from '../shared/model.js';
import { isDeclaredKtx2, sideFileOf } from './sources.js';
import { needsMipmaps } from './textures.js';

interface Sources {
  json: GLTF.IGLTF;
  buffers: Uint8Array[];
  services: Services;
  spend: Spend;
  faults: Fault[];
}

const isKtx2 = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(1, 7)) === 'KTX 20';

/** One image of the file, or nothing, with a fault, where it cannot be had: the model still draws. */
export async function readImage(index: number, sources: Sources): Promise<ModelImage | undefined> {
  const { json, buffers, services, spend } = sources;
  const image = json.images![index];
  const { uri, bufferView, mimeType } = image;
  const file = sideFileOf(uri);
  const name = file || image.name || `number ${index}`;
  try {
    let bytes: Uint8Array;
    if (file) {
      if (!isDeclaredKtx2(image)) return { name };
      bytes = await services.readSideFile(file);
    } else if (uri) {
      bytes = BufferUtils.createBufferFromDataURI(uri);
    } else {
      const { buffer, byteOffset = 0, byteLength } = json.bufferViews![bufferView!];
      spend(byteLength);
      bytes = buffers[buffer].subarray(byteOffset, byteOffset + byteLength);
    }
    if (!isKtx2(bytes)) return { name, bytes, mimeType };
    const transcode = await openDecoder('Basis', services.loadDecoder);
    const support = await services.textureSupport();
    return {
      name,
      ...(await transcode(bytes, { ...support, needsMipmaps: needsMipmaps(json, index), spend })),
    };
  } catch (error) {
    sources.faults.push(isFault(error) ? error : fault('model-image', name));
  }
}
