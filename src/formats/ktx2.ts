import { openDecoder } from './decoders/open.js';
import type { Services } from './services.js';
import { createBudget } from './shared/budget.js';
import type { ModelImage } from './shared/model.js';

export const isKtx2 = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(1, 7)) === 'KTX 20';

/** Turns a KTX2 file into what the device can draw. */
export async function transcodeKtx2(
  bytes: Uint8Array,
  needsMipmaps: boolean,
  services: Services,
  spend = createBudget(),
): Promise<Pick<ModelImage, 'pixels' | 'blocks'>> {
  const transcode = await openDecoder('Basis', services.loadDecoder);
  return transcode(bytes, { ...(await services.textureSupport()), needsMipmaps, spend });
}
