import type { BlobOptions } from '../elements/slots.js';
import { subjectOrError } from '../elements/subjects.js';
import type { Viewport } from '../elements/viewport.js';
import { freeUnused } from '../stage/loop.js';
import { unlessAborted } from './abort.js';

/** The subject that makes each type. */
const WRITERS = {
  'image/png': 'picture',
  'image/jpeg': 'picture',
  'image/webp': 'picture',
  'image/svg+xml': 'svg',
  'video/webm': 'video',
  'video/mp4': 'video',
  'model/gltf-binary': 'glbWriter',
  'model/stl': 'stlWriter',
} as const;

const isKnown = (type: string): type is keyof typeof WRITERS => Object.keys(WRITERS).includes(type);

/** Makes a file of a scene or view, once all that it shows has loaded. */
export default async function toBlob(viewport: Viewport, options: BlobOptions): Promise<Blob> {
  const type = `${options.type ?? 'image/png'}`.toLowerCase();
  if (!isKnown(type))
    throw new TypeError(`toBlob cannot make "${type}". The types are ${Object.keys(WRITERS).join(', ')}.`);
  const { element: viewer } = viewport;
  const { signal } = options;
  const write = await unlessAborted(subjectOrError(WRITERS[type]), signal);
  await unlessAborted(viewer.ready, signal);
  if (!viewer.driver)
    throw new Error(`<${viewer.localName}> has no picture until it is in the page and has a scene.`);
  try {
    const blob = await write(viewport, { ...options, type });
    signal?.throwIfAborted();
    return blob;
  } finally {
    freeUnused(true);
  }
}
