import { absoluteUrl } from '../assets/files.js';
import { HeadStart } from '../assets/head-start.js';
import { framesOf, loadImage, type ImageServices } from '../assets/images.js';
import { drawPattern } from '../assets/patterns.js';
import { PRIMITIVES } from '../scene/dirty.js';
import type { TextureNode } from '../scene/nodes.js';
import type { TextureSource } from '../scene/texture.js';
import { maxTextureSize } from '../stage/loop.js';
import type { GlElement } from './element.js';
import { Loader } from './loader.js';
import { loadSubject } from './subjects.js';

/** Sources that keep changing: an element of the page, or a video file. */
export const LIVE_SOURCE = /^#|^data:video|\.(mp4|m4v|mov|webm|ogv)([?#]|$)/i;

const PATTERN = 'pattern:';

const SERVICES: ImageServices = { maxSize: maxTextureSize, loadRepaint: () => loadSubject('repaint') };

export const images = new HeadStart((url, signal) => loadImage(url, SERVICES, signal));

/** Ends the key of an image that holds data. */
const AS_DATA = '\ndata';

/** Whether a texture's image is read as numbers, which take no colour management. */
export const holdsData = ({ values: { as } }: TextureNode): boolean => as !== 'color' && as !== 'emissive';

export const imageKey = (url: string, node: TextureNode): string => (holdsData(node) ? url + AS_DATA : url);

export async function loadImageOf(key: string, signal: AbortSignal): Promise<TextureSource> {
  const url = key.replace(AS_DATA, '');
  const source = await (url === key ? images.take(url, signal) : loadImage(url, SERVICES, signal, true));
  return { ...source, frames: await framesOf(url, signal) };
}

/** Gives a texture its pixels, or takes them away. */
export function showSource(texture: GlElement, source?: TextureSource): void {
  const node = texture.node as TextureNode;
  node.source = source;
  node.markDirty(PRIMITIVES);
  texture.report('src size', source?.warning);
}

/** Keeps a texture showing the image or the pattern that it names. */
export function followImage(texture: GlElement, node: TextureNode): void {
  new Loader<TextureSource>(texture, {
    topic: 'src',
    key() {
      const { src, pattern } = node.values;
      if (!src) return pattern ? PATTERN + pattern : undefined;
      if (!LIVE_SOURCE.test(src)) return imageKey(absoluteUrl(src), node);
    },
    load: async (key, signal) =>
      key.startsWith(PATTERN) ? drawPattern(key.slice(PATTERN.length)) : loadImageOf(key, signal),
    use(source) {
      // The source may be a live one by now.
      if (source || node.source === node.still) showSource(texture, source);
      node.still = source;
      texture.needFor('frames', source?.frames ? ['liveTextures'] : []);
      texture.refresh();
    },
  });
}
