import { prepareDecoder, type DecoderName } from '../decoders/open.js';
import { jsonLength, jsonText } from '../gltf/container.js';
import { transcodeKtx2 } from '../ktx2.js';
import { isGltf, type Format } from '../names.js';
import { parseModel } from '../parse.js';
import type { Needs, Services } from '../services.js';
import type { Model } from '../shared/model.js';
import { openWorker } from './open.js';
import startWorker from './parse-worker.ts?worker';

const KB = 2 ** 10;
const MB = 2 ** 20;

/** The most bytes of a glTF file's JSON, and of its data, that are parsed in well under a tenth of a second. */
const LIGHT_JSON = 128 * KB;
const LIGHT_DATA: [uses: RegExp, bytes: number][] = [
  [/KHR_texture_basisu/, 0],
  [/KHR_draco/, 64 * KB],
  [/meshopt_compression/, MB],
];

let workersFail = false;

/** Whether a file's size alone calls for a worker. Most glTF data is used as it lies, so it costs little. */
export const isLarge = (format: Format | undefined, length: number): boolean =>
  length > (isGltf(format) ? 8 * MB : MB);

/** Whether parsing a file would hold up the page. */
export function isHeavy(format: Format, bytes: Uint8Array): boolean {
  if (isLarge(format, bytes.length)) return true;
  if (!isGltf(format)) return false;
  if (jsonLength(bytes) > LIGHT_JSON) return true;
  const json = jsonText(bytes);
  const lengths = [...json.matchAll(/"byteLength"\s*:\s*(\d+)/g)].map((match) => +match[1]);
  const size = Math.max(bytes.length, ...lengths);
  return isLarge(format, size) || LIGHT_DATA.some(([uses, most]) => size > most && uses.test(json));
}

/** What is left of a model's needs when the worker parses it. The worker holds the whole of meshopt. */
export const workerNeeds = ({ sideFiles, decoders }: Needs): Needs => ({
  sideFiles,
  decoders: decoders.filter((name) => name !== 'meshopt'),
});

/** Starts a worker, and returns a function that gives a way to call it, or nothing where the page allows none. */
function startAside(services: Services, done: AbortSignal) {
  const started = workersFail
    ? undefined
    : start(services, done).catch(() => void (workersFail ||= !done.aborted));
  return async () => {
    const call = await started;
    done.throwIfAborted();
    return call;
  };
}

/**
 * Starts a worker, which can get ready while the file downloads, and returns a function that parses in it. Where
 * the page allows no worker, that function parses on this thread. `done` ends the worker, and with it its memory.
 */
export function startParser(
  services: Services,
  done: AbortSignal,
): (format: Format, bytes: Uint8Array) => Promise<Model> {
  const started = startAside(services, done);
  return async (format, bytes) =>
    (await started())?.<Model>('parse', format, bytes) ?? parseModel(format, bytes, services);
}

/** Transcodes an image that the parser left for later, in a worker where the page allows one. */
export async function transcodeAside(
  bytes: Uint8Array,
  needsMipmaps: boolean,
  services: Services,
): ReturnType<typeof transcodeKtx2> {
  const done = new AbortController();
  try {
    const call = await startAside(services, done.signal)();
    return await (call
      ? call('transcode', bytes, needsMipmaps)
      : transcodeKtx2(bytes, needsMipmaps, services));
  } finally {
    done.abort();
  }
}

function start(services: Services, done: AbortSignal) {
  const offered = {
    readSideFile: services.readSideFile,
    textureSupport: services.textureSupport,
    prefetch: (needs: Needs) => services.prefetch(workerNeeds(needs)),
    compileDecoder: async (name: DecoderName) => (await prepareDecoder(name, services.loadDecoder)).wasm,
  };
  return openWorker(startWorker, offered, done);
}
