import { PRIMITIVES } from '../../scene/dirty.js';
import { TextureNode } from '../../scene/nodes.js';
import { keyword, keywords, number, text, vector } from '../../values/kinds.js';
import { attribute, type NumberInput, type VectorInput } from '../attribute.js';
import { GlMember } from '../member.js';
import { followImage, LIVE_SOURCE } from '../texture-files.js';

/**
 * An image on the mesh around it.
 *
 * @tag gl-texture
 * @fires load - Its image has loaded.
 * @fires error - Its image could not be loaded.
 */
export class GlTexture extends GlMember {
  /** @internal */
  static override nodeType = TextureNode;
  /** @internal */
  declare readonly node: TextureNode;
  /** @internal */
  static override dressesMesh = true;

  /**
   * The URL of an image or a video, or `#id` of an `<img>`, `<canvas>`, `<video>`, `<gl-scene>` or `<gl-view>`,
   * which is kept live. Videos and animated images play on the scene's clock.
   */
  @attribute(text, undefined, { needs: (src) => LIVE_SOURCE.test(src) && ['liveTextures'] })
  declare src?: string;
  /** A built-in image, in place of `src`. `mip-levels` has a colour for each mipmap level. */
  @attribute(keyword('checker grid uv bricks mip-levels')) declare pattern?: string;
  /** What it gives the surface. */
  @attribute(keyword('color normal specular emissive opacity'), 'color', { dirty: PRIMITIVES })
  declare as: string;
  /** How it combines with the colour textures before it. */
  @attribute(keyword('multiply add over'), 'multiply', { dirty: PRIMITIVES }) declare blend: string;
  /** How strongly it applies, from 0 to 1. */
  @attribute(number, 1, { dirty: PRIMITIVES }) declare opacity: NumberInput;
  /** The sampler's name in a `<gl-shader>`. */
  @attribute(text, undefined, { dirty: PRIMITIVES }) declare name?: string;
  /** The filter where a pixel covers many texels. */
  @attribute(
    keyword(
      'nearest linear nearest-mipmap-nearest linear-mipmap-nearest nearest-mipmap-linear linear-mipmap-linear',
    ),
    'linear-mipmap-linear',
    { dirty: PRIMITIVES },
  )
  declare minFilter: string;
  /** The filter where a texel covers many pixels. */
  @attribute(keyword('nearest linear'), 'linear', { dirty: PRIMITIVES }) declare magFilter: string;
  /** Up to this many samples keep a slanted surface sharp. */
  @attribute(number, 1, { dirty: PRIMITIVES }) declare anisotropy: NumberInput;
  /** What lies outside 0 to 1: one value, or one for s and one for t. */
  @attribute(keywords('repeat clamp mirror', 2), 'repeat', { dirty: PRIMITIVES }) declare wrap: string;
  /** Texture coordinates become uv · repeat + offset. One number or two. */
  @attribute(vector(1, 2), 1, { dirty: PRIMITIVES }) declare repeat: VectorInput;
  /** Added to texture coordinates after `repeat`. */
  @attribute(vector(2), '0 0', { dirty: PRIMITIVES }) declare offset: VectorInput;
  /** x y width height of the part of an atlas to use, in pixels from the top left. */
  @attribute(vector(4), undefined, { dirty: PRIMITIVES }) declare region?: VectorInput;
  /** The corner of the image at texture coordinate 0 0. */
  @attribute(keyword('bottom-left top-left'), 'bottom-left', { dirty: PRIMITIVES }) declare origin: string;

  constructor() {
    super();
    followImage(this, this.node);
  }
}
