import { absoluteUrl } from '../assets/files.js';
import { HeadStart } from '../assets/head-start.js';
import { loadImage } from '../assets/images.js';
import { drawPattern } from '../assets/patterns.js';
import { PRIMITIVES } from '../scene/dirty.js';
import type { TextureNode } from '../scene/nodes.js';
import type { TextureSource } from '../scene/texture.js';
import { maxTextureSize } from '../stage/loop.js';
import type { GlElement } from './element.js';
import { Loader } from './loader.js';

/** Sources that keep changing: an element of the page, or a video file. */
export const LIVE_SOURCE = /^#|^data:video|\.(mp4|m4v|mov|webm|ogv)([?#]|$)/i;

const PATTERN = 'pattern:';

export const images = new HeadStart((url, signal) => loadImage(url, maxTextureSize, signal));

/** Gives a texture its pixels, or takes them away. */
export function showSource(texture: GlElement, source?: TextureSource): void {
  const node = texture.node as TextureNode;
  node.source = source;
  node.markDirty(PRIMITIVES);
  texture.report('src size', source?.warning);
}

/** Keeps a texture showing the image or the pattern that it names. */
export function followImage(texture: GlElement, node: TextureNode): void {
  let shown: TextureSource | undefined;
  new Loader<TextureSource>(texture, {
    topic: 'src',
    key() {
      const { src, pattern } = node.values;
      if (!src) return pattern ? PATTERN + pattern : undefined;
      if (!LIVE_SOURCE.test(src)) return absoluteUrl(src);
    },
    load: async (key, signal) =>
      key.startsWith(PATTERN) ? drawPattern(key.slice(PATTERN.length)) : images.take(key, signal),
    use(source) {
      // The source may be a live one by now.
      if (source || node.source === shown) showSource(texture, source);
      shown = source;
    },
  });
}
