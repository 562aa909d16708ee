import { lease, type Lease } from '../assets/cache.js';
import { framesOf } from '../assets/images.js';
import type { GlTexture } from '../elements/tags/texture.js';
import { holdsData } from '../elements/texture-files.js';
import { asFault, type Fault } from '../problems/fault.js';
import { idOf } from '../scene/identity.js';
import { loadAnimation, type AnimationFeed } from './animated-image.js';

/** Finds out whether a texture's image is animated. Its first frame shows meanwhile. */
export class AnimationFinder {
  feed?: AnimationFeed;
  fault?: Fault;
  private key?: string;
  private held?: Lease<AnimationFeed | undefined>;

  constructor(private readonly texture: GlTexture) {}

  /** Takes the image's file, or its address where that has not been read. The texture is refreshed with the answer. */
  follow(image?: Blob | string): void {
    const { texture } = this;
    const { driver } = texture;
    const asStored = holdsData(texture.node);
    // Each scene plays its own copy, on its own clock.
    const key =
      image &&
      driver &&
      `animation ${image instanceof Blob ? idOf(image) : image} ${idOf(driver)} ${asStored}`;
    if (key === this.key) return;
    this.key = key;
    this.held?.release();
    this.feed = this.fault = this.held = undefined;
    if (!key) return;
    const held = (this.held = lease(key, async (signal) => {
      const file = image instanceof Blob ? image : await framesOf(image, signal);
      return file && loadAnimation(file, asStored, signal);
    }));
    const answer = (feed?: AnimationFeed, fault?: Fault): void => {
      if (held !== this.held) return;
      Object.assign(this, { feed, fault });
      texture.refresh();
    };
    texture.owner.wait(held.asset.then(answer, (thrown) => answer(undefined, asFault(thrown))));
  }
}
