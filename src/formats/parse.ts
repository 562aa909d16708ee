import type { Format } from './names.js';
import type { Services } from './services.js';
import type { Model } from './shared/model.js';

/** Reads a model on this thread. It rejects with a fault. */
export async function parseModel(format: Format, bytes: Uint8Array, services: Services): Promise<Model> {
  const { parse } = await services.loadParser(format);
  return parse(bytes, services);
}
