import { missingChunk } from '../problems/missing-chunk.js';
import type { features } from '../index.js';
import type { GlElement } from './element.js';

export type FeatureName = keyof typeof features;

/** A module that loads when markup first needs it. Importing it adds its hooks; `attach` runs once for each tag. */
export interface Feature {
  attach?(element: never): void;
}

/** Filled in by the entry point, which alone knows every feature. */
export const featureLoaders: Record<string, () => Promise<unknown>> = {};

const loaded: Record<string, Feature | undefined> = {};
const loading: Record<string, Promise<Feature> | undefined> = {};

/** Gives a tag a feature: at once if it is loaded, else by a promise that rejects with a fault. */
export function attachFeature(element: GlElement, name: FeatureName): Promise<void> | void {
  const attach = (feature: Feature): void => (loaded[name] = feature).attach?.(element as never);
  if (loaded[name]) return attach(loaded[name]);
  loading[name] ??= (featureLoaders[name]() as Promise<Feature>).catch((error) => {
    loading[name] = undefined;
    return missingChunk(error);
  });
  return loading[name].then(attach);
}
