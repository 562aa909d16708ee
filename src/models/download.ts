import type { Progress } from '../assets/cache.js';
import { absoluteUrl } from '../assets/files.js';
import { checkModelSize } from '../formats/shared/budget.js';
import { MAX_MODEL_BYTES } from '../formats/shared/model.js';
import { fault, isFault } from '../problems/fault.js';

/** The length that a response announces, or 0. */
export const lengthOf = (response: Response): number => Number(response.headers.get('content-length')) || 0;

/** Reads a response, counting it into a model's progress and against the limit on a model. */
export async function readBody(response: Response, progress: Progress): Promise<Uint8Array<ArrayBuffer>> {
  const reader = response.body?.getReader();
  const expect = (more: number): void => {
    // What is refused is not counted, so that one huge image does not stop the files that load beside it.
    checkModelSize(progress.expected + more);
    progress.expected += more;
  };
  try {
    let expected = lengthOf(response);
    expect(expected);
    let bytes = new Uint8Array(expected);
    let length = 0;
    for (let chunk; (chunk = (await reader?.read())?.value); length += chunk.length) {
      const end = length + chunk.length;
      // The announced length is missing, or is that of the compressed file.
      if (end > expected) expect(-expected + (expected = end));
      if (end > bytes.length) {
        const old = bytes;
        (bytes = new Uint8Array(Math.min(end * 2, MAX_MODEL_BYTES))).set(old);
      }
      bytes.set(chunk, length);
      progress.received += chunk.length;
    }
    return bytes.subarray(0, length);
  } catch (error) {
    reader?.cancel().catch(() => {});
    throw isFault(error) ? error : fault('download-broken', response.url);
  }
}

/** Where a file that a model names is. A model that has no folder, such as a dropped one, takes the page's. */
export function sideFileUrl(name: string, modelUrl: string): string {
  if (/^https?:/i.test(name)) return absoluteUrl(name);
  // A path on the modeller's own disk is of no use here, but its last part may be.
  const path = name.replace(/^([a-z]|file):\/.*?([^/]*)$/i, '$2').replace(/[%#:]/g, encodeURIComponent);
  return absoluteUrl(path, /^(data|blob):/.test(modelUrl) ? undefined : modelUrl);
}
