import { absoluteUrl } from '../assets/files.js';
import { keepPicture, loadImage, pictures } from '../assets/pictures.js';
import { missingChunk } from '../problems/missing-chunk.js';
import { PARTS, type NodeKind } from '../scene/node.js';
import { maxTextureSize } from '../stage/stage.js';
import { keyword, keywords, number, text, vector } from '../values/kinds.js';
import { attribute, type NumberInput, type VectorInput } from './attribute.js';
import { Loader } from './loader.js';
import { GlMember } from './member.js';

/** Sources that keep changing: an element of the page, or a video file. */
export const LIVE_SOURCE = /^#|^data:video|\.(mp4|m4v|mov|webm|ogv)([?#]|$)/i;

/** An image that takes longer than this gets a progress bar. */
const SLOW_MS = 1000;

/** Loads the picture that a key names: a URL, or `pattern:` and a name. */
export async function loadPicture(key: string, signal: AbortSignal): Promise<string> {
  const picture = key.startsWith('pattern:')
    ? await (await import('../assets/patterns.js').catch(missingChunk)).drawPattern(key.slice(8))
    : await loadImage(key, maxTextureSize, signal);
  return keepPicture(key, picture, signal);
}

/**
 * An image on the mesh around it.
 *
 * @tag gl-texture
 * @fires load - Its image has loaded.
 * @fires error - Its image could not be loaded.
 */
export class GlTexture extends GlMember {
  /** @internal */
  static override kind: NodeKind = 'texture';
  /** @internal */
  static override dressesMesh = true;

  /**
   * The URL of an image or a video, or `#id` of an `<img>`, `<canvas>`, `<video>`, `<gl-scene>` or `<gl-view>`,
   * which is kept live.
   */
  @attribute(text) declare src?: string;
  /** A built-in image, in place of `src`. `mip-levels` has a colour for each mipmap level. */
  @attribute(keyword('checker grid uv bricks mip-levels')) declare pattern?: string;
  /** What it gives the surface. */
  @attribute(keyword('color normal specular emissive opacity'), 'color', PARTS, {
    normal: 'maps',
    specular: 'maps',
    emissive: 'maps',
    opacity: 'maps',
  })
  declare as: string;
  /** How it combines with the colour textures before it. */
  @attribute(keyword('multiply add over'), 'multiply', PARTS, 'layers') declare blend: string;
  /** How strongly it applies, from 0 to 1. */
  @attribute(number, 1, PARTS) declare opacity: NumberInput;
  /** The sampler's name in a `<gl-shader>`. */
  @attribute(text, undefined, PARTS) declare name?: string;
  /** The filter where a pixel covers many texels. */
  @attribute(
    keyword(
      'nearest linear nearest-mipmap-nearest linear-mipmap-nearest nearest-mipmap-linear linear-mipmap-linear',
    ),
    'linear-mipmap-linear',
    PARTS,
  )
  declare minFilter: string;
  /** The filter where a texel covers many pixels. */
  @attribute(keyword('nearest linear'), 'linear', PARTS) declare magFilter: string;
  /** Up to this many samples keep a slanted surface sharp. */
  @attribute(number, 1, PARTS, 'layers') declare anisotropy: NumberInput;
  /** What lies outside 0 to 1: one value, or one for s and one for t. */
  @attribute(keywords('repeat clamp mirror', 2), 'repeat', PARTS) declare wrap: string;
  /** Texture coordinates become uv · repeat + offset. One number or two. */
  @attribute(vector(1, 2), 1, PARTS) declare repeat: VectorInput;
  /** Added to texture coordinates after `repeat`. */
  @attribute(vector(2), '0 0', PARTS) declare offset: VectorInput;
  /** x y width height of the part of an atlas to use, in pixels from the top left. */
  @attribute(vector(4), undefined, PARTS, 'layers') declare region?: VectorInput;
  /** The corner of the image at texture coordinate 0 0. */
  @attribute(keyword('bottom-left top-left'), 'bottom-left', PARTS) declare origin: string;

  constructor() {
    super();
    const { node } = this;
    let shown: string | undefined;
    new Loader<string>(this, {
      topic: 'src',
      key: () => {
        const { src, pattern } = node.values as Record<string, string | undefined>;
        if (!src) return pattern ? `pattern:${pattern}` : undefined;
        if (!LIVE_SOURCE.test(src)) return absoluteUrl(src);
        this.use('live', false);
      },
      load: (key, signal) => {
        const loading = loadPicture(key, signal);
        const showProgress = (): unknown =>
          import('../features/slow-image.js')
            .then((slow) => slow.showProgress(this, key, loading))
            .catch(() => {});
        const timer = setTimeout(showProgress, SLOW_MS);
        return loading.finally(() => clearTimeout(timer));
      },
      use: (key) => {
        // The picture may be a live one by now.
        if (key || node.picture === shown) this.showPicture(key);
        shown = key;
      },
    });
  }

  /** @internal */
  showPicture(key?: string): void {
    this.node.picture = key;
    this.node.touch(PARTS);
    this.report('src size', pictures.get(key!)?.warning);
  }

  protected override applied(): void {
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.refresh();
  }
}
