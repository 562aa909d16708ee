import type { GLTF } from '@gltf-transform/core';
import { fault, isFault, type Fault } from '../../problems/fault.js';
import { isKtx2, transcodeKtx2 } from '../ktx2.js';
import type { Services } from '../services.js';
import type { Spend } from '../shared/budget.js';
import { dataUrlBytes } from '../shared/data-url.js';
import type { ModelImage } from '../shared/model.js';
import type { ViewAt } from './buffers.js';
import { isDeclaredKtx2, sideFileOf } from './sources.js';
import { needsMipmaps } from './textures.js';

interface Sources {
  json: GLTF.IGLTF;
  viewAt: ViewAt;
  services: Services;
  spend: Spend;
  faults: Fault[];
}

/** One image of the file, or nothing, with a fault, where it cannot be had: the model still draws. */
export async function readImage(
  index: number,
  sources: Sources,
  isDeferred: boolean,
): Promise<ModelImage | undefined> {
  const { json, viewAt, services, spend } = sources;
  const image = json.images![index];
  const { uri, bufferView, mimeType } = image;
  const file = sideFileOf(uri);
  const name = file || image.name || `number ${index}`;
  const deferred = isDeferred ? { needsMipmaps: needsMipmaps(json, index) } : undefined;
  try {
    let bytes: Uint8Array;
    if (file) {
      if (deferred || !isDeclaredKtx2(image)) return { name, deferred };
      bytes = await services.readSideFile(file);
    } else if (uri) {
      bytes = dataUrlBytes(uri);
    } else {
      bytes = viewAt(bufferView!);
      spend(bytes.length);
    }
    if (deferred) return { name, bytes, deferred };
    if (!isKtx2(bytes)) return { name, bytes, mimeType };
    return { name, ...(await transcodeKtx2(bytes, needsMipmaps(json, index), services, spend)) };
  } catch (error) {
    sources.faults.push(isFault(error) ? error : fault('model-image', name));
  }
}
