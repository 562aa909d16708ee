import { fetchFile } from '../../assets/fetch-file.js';
import { keepPicture } from '../../assets/pictures.js';
import type { DecoderModules } from '../../formats/decoders/open.js';
import { detectFormat } from '../../formats/detect.js';
import { lookAhead } from '../../formats/gltf/needs.js';
import { formatOfName, isGltf, type Format } from '../../formats/names.js';
import { isHeavy, isLarge, startParser, workerNeeds } from '../../formats/off-thread.js';
import { parseModel } from '../../formats/parse.js';
import type { Parser, Services } from '../../formats/services.js';
import { isLines } from '../../geometry/primitives.js';
import type { Fault } from '../../problems/fault.js';
import { missingChunk } from '../../problems/missing-chunk.js';
import type { Model } from '../../scene/model.js';
import { idOf } from '../../scene/shared.js';
import { lengthOf, readBody, type Progress } from './download.js';
import { loadPictures } from './images.js';
import { createServices, type Loaders } from './services.js';

const PARSERS: Record<Format, () => Promise<Parser>> = {
  gltf: () => import('../../formats/gltf/parse.js'),
  glb: () => import('../../formats/gltf/parse.js'),
  obj: () => import('../../formats/obj.js'),
  stl: () => import('../../formats/stl.js'),
  ply: () => import('../../formats/ply.js'),
};

const DECODERS: { [Name in keyof DecoderModules]: () => Promise<DecoderModules[Name]> } = {
  Draco: () => import('../../formats/decoders/draco.js'),
  Basis: () => import('../../formats/decoders/basis.js'),
  meshopt: () => import('../../formats/decoders/meshopt.js'),
};

const LOADERS: Loaders = {
  loadParser: (format) => PARSERS[format]().catch(missingChunk),
  loadDecoder: (name) => DECODERS[name]().catch(missingChunk),
};

/** A model that is ready to draw. */
export interface LoadedModel {
  model: Model;
  /** The key of each of its images' pictures, where it has one. */
  pictures: (string | undefined)[];
  isGltf: boolean;
}

/** Fetches and reads a model with all of its files. What it keeps is freed when the signal aborts. */
export async function loadModel(
  url: string,
  declared: string | undefined,
  progress: Progress,
  signal: AbortSignal,
): Promise<LoadedModel> {
  const fetching = fetchFile(url, signal);
  // Nearly every glTF file needs these, so they load meanwhile.
  if (isGltf(formatOfName(url))) Promise.allSettled([LOADERS.loadParser('gltf'), import('../pbr.js')]);
  const response = await fetching;
  const sideFiles = childOf(signal);
  const services = createServices(response.url || url, LOADERS, progress, sideFiles.signal);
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
  const hasLines = model.nodes.some(({ primitives }) => primitives.some(({ geometry }) => isLines(geometry)));
  const [pictures] = await Promise.all([
    loadPictures(model, services.readSideFile),
    hasLines && import('../lines.js').catch(missingChunk),
  ]);
  return {
    // The images' bytes have done their work.
    model: { ...model, images: [] },
    pictures: pictures.map((picture) => picture && keepPicture(`model:${idOf(picture)}`, picture, signal)),
    isGltf: isGltf(format),
  };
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
