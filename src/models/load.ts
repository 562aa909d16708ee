import type { Progress } from '../assets/cache.js';
import { responses } from '../assets/fetch-file.js';
import { loadSubject, prefetchSubject } from '../elements/subjects.js';
import { detectFormat } from '../formats/detect.js';
import { lookAhead } from '../formats/gltf/needs.js';
import { formatOfName, isGltf, type Format } from '../formats/names.js';
import { parseModel } from '../formats/parse.js';
import type { ReadPart, Services } from '../formats/services.js';
import type { Model } from '../formats/shared/model.js';
import { isHeavy, isLarge, startParser, workerNeeds } from '../formats/worker/off-thread.js';
import type { Fault } from '../problems/fault.js';
import type { TextureSource } from '../scene/texture.js';
import { lengthOf, readBody } from './download.js';
import { loadImages } from './images.js';
import { subjectsFor } from './material-subjects.js';
import { materialsOf } from './materials.js';
import { createServices } from './services.js';
import { VariantImages } from './variant-images.js';

/** How many of a model's faults are shown. A folder of missing images needs no more. */
export const MAX_FAULTS = 12;
/** A model is seldom there at once, so its bar comes sooner than others. */
export const PATIENCE_MS = 200;

/** A model that is ready to draw. */
export interface LoadedModel {
  model: Model;
  /** Each of its images, unless that failed, or only a variant that has not been shown uses it. */
  images: (TextureSource | undefined)[];
  variantImages: VariantImages;
  format: Format;
  /** Set where a clip changes materials, lights or cameras. */
  readPart?: ReadPart;
}

/** Fetches and reads a model with all of its files. */
export async function loadModel(
  url: string,
  declared: string | undefined,
  progress: Progress,
  signal: AbortSignal,
): Promise<LoadedModel> {
  const response = await responses.take(url, signal);
  const sideFiles = childOf(signal);
  const services = createServices(response.url || url, progress, sideFiles.signal);
  const { model, format } = await readModel(response, url, declared, services, progress, signal).catch(
    (error: unknown) => {
      // Nobody will read what was prefetched.
      sideFiles.abort();
      throw error;
    },
  );

  // The reason for a missing material file may be one that the reader can mend by choosing it.
  for (const { code, details } of [...model.faults])
    if (code === 'mtl-missing' && (details[1] as Fault).code !== 'http-status')
      model.faults.push(details[1] as Fault);
  // They come while the images are decoded.
  subjectsFor(model).forEach(prefetchSubject);
  const usual = model.images.map((image) => (image.deferred ? undefined : image));
  const [images, parser] = await Promise.all([
    loadImages(usual, materialsOf(model), services.readSideFile, model.faults),
    model.clips.some(({ partChannels }) => partChannels.length) ? loadSubject('gltf') : undefined,
  ]);
  // The other images' bytes have done their work.
  const kept = { ...model, images: [] };
  const variantImages = new VariantImages(kept, model.images, images, services);
  return { model: kept, images, variantImages, format, readPart: parser?.readPart };
}

/** A controller that also aborts with `signal`. */
function childOf(signal: AbortSignal): AbortController {
  const child = new AbortController();
  if (signal.aborted) child.abort();
  signal.addEventListener('abort', () => child.abort());
  return child;
}

async function readModel(
  response: Response,
  url: string,
  declared: string | undefined,
  services: Services,
  progress: Progress,
  signal: AbortSignal,
) {
  const parsed = childOf(signal);
  try {
    // The worker or the parser loads while the file does.
    const expected = formatOfName(url);
    let parseAside = isLarge(expected, lengthOf(response)) ? startParser(services, parsed.signal) : undefined;
    if (expected && !parseAside) services.loadParser(expected).catch(() => {});
    const bytes = await readBody(response, progress);
    const format = detectFormat(bytes, url, declared);
    if (!parseAside && isHeavy(format, bytes)) parseAside = startParser(services, parsed.signal);
    // The parser or the worker may still be on its way, and the other files need not wait for it.
    const needs = isGltf(format) && lookAhead(bytes);
    if (needs) services.prefetch(parseAside ? workerNeeds(needs) : needs);
    const model = await (parseAside ? parseAside(format, bytes) : parseModel(format, bytes, services));
    return { model, format };
  } finally {
    parsed.abort();
  }
}
