import type { Progress } from '../assets/cache.js';
import { fetchFile, isWebPage } from '../assets/fetch-file.js';
import { loadSubject } from '../elements/subjects.js';
import { prepareDecoder, type DecoderName, type LoadDecoder } from '../formats/decoders/open.js';
import type { Services } from '../formats/services.js';
import { once } from '../formats/shared/once.js';
import { fault } from '../problems/fault.js';
import { textureSupport } from './block-textures.js';
import { readBody, sideFileUrl } from './download.js';

/** What decoding leaves in place of bytes that are not UTF-8. */
const UNDECODED = '\uFFFD';

const ignore = (): void => {};

/** What the page does for the parser of one model. `signal` stops the downloads. */
export function createServices(modelUrl: string, progress: Progress, signal: AbortSignal): Services {
  const fetchSideFile = async (name: string): Promise<Uint8Array> => {
    const url = sideFileUrl(name, modelUrl);
    const response = await fetchFile(url, signal);
    if (isWebPage(response)) throw fault('html-page', url);
    return readBody(response, progress);
  };
  const download = (name: string): Promise<Uint8Array> =>
    fetchSideFile(name).catch((error: unknown) => {
      throw name.includes(UNDECODED) ? fault('name-encoding', name) : error;
    });
  // Each download serves one read, since its bytes may move to the worker.
  const unread = once<string, Promise<Uint8Array>[]>(() => []);
  // A decoder that failed when it was prefetched is not asked for twice.
  const loadDecoder = once((name: DecoderName) => loadSubject(name)) as LoadDecoder;
  let hasPrefetched = false;
  return {
    loadParser: (format) => loadSubject(format === 'glb' ? 'gltf' : format),
    loadDecoder,
    textureSupport: async () => textureSupport(),
    readSideFile: (name) => unread(name).shift() ?? download(name),
    prefetch({ sideFiles, decoders }) {
      // The page may look ahead, and the parser then finds the same needs.
      if (hasPrefetched) return;
      hasPrefetched = true;
      for (const name of decoders) prepareDecoder(name, loadDecoder).catch(ignore);
      for (const name of sideFiles) {
        const bytes = download(name);
        bytes.catch(ignore);
        unread(name).push(bytes);
      }
    },
  };
}
