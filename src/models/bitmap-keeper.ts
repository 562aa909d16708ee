import { tagOf } from '../elements/element.js';
import type { Frame } from '../render/frame.js';
import { suppliers, uploadSource, useStored, type TexelForm } from '../render/textures.js';
import { REDRAW } from '../scene/dirty.js';
import type { Scene } from '../scene/scene.js';
import type { TextureSource } from '../scene/texture.js';
import { decodeBitmap, sizeWithin } from './decode-image.js';

/** The long side of the copy that stays in memory. */
const PREVIEW_SIZE = 512;
/** Other scenes and snapshots that are drawn right after the first still find the bitmap. */
const UPLOADED_MS = 500;
/** A bitmap that was decoded again waits this long for the picture that asked for it. */
const UNCLAIMED_MS = 10_000;

/**
 * Frees a large bitmap once the GPU has its pixels. Those go when the model leaves the screen or the context is lost.
 * The file is then decoded again, and a small copy is drawn meanwhile, so that no frame, drag or printout waits.
 */
class BitmapKeeper {
  private preview?: TextureSource;
  private decoding?: Promise<void>;
  private timer?: number;
  /** The scenes that show the preview. */
  private readonly waiting = new Set<Scene>();
  private readonly filled = new WeakSet<WebGLTexture>();

  constructor(
    private readonly source: TextureSource,
    private bitmap: ImageBitmap | undefined,
    private readonly decode: () => Promise<ImageBitmap>,
  ) {}

  textureFor({ gpu, scene }: Frame, form: TexelForm): WebGLTexture {
    const { source, preview, filled } = this;
    const texture = useStored(gpu, source, form);
    if (!this.bitmap && !filled.has(texture.handle)) {
      this.restore(scene);
      return useStored(gpu, preview!, form).update(0, (gl) => uploadSource(gl, preview!, form));
    }
    return texture.update(0, (gl) => {
      uploadSource(gl, source, form);
      filled.add(texture.handle);
      this.releaseAfter(UPLOADED_MS);
    });
  }

  private releaseAfter(delay: number): void {
    clearTimeout(this.timer);
    // Without a preview the bitmap stays.
    this.timer = setTimeout(() => this.release().catch(() => {}), delay);
  }

  private async release(): Promise<void> {
    const { source, bitmap } = this;
    this.preview ??= { ...source, image: await decodeBitmap(bitmap!, sizeWithin(bitmap!, PREVIEW_SIZE)) };
    source.image = this.preview.image;
    this.bitmap = undefined;
    bitmap?.close();
  }

  private restore(scene: Scene): void {
    const { source, waiting } = this;
    this.decoding ??= this.decode()
      // A device that has no memory left goes on showing the small copy.
      .catch(() => decodeBitmap(source.image!))
      .then((bitmap) => {
        source.image = this.bitmap = bitmap;
        source.version++;
        this.decoding = undefined;
        this.releaseAfter(UNCLAIMED_MS);
        for (const { root } of waiting) root!.markDirty(REDRAW);
        waiting.clear();
      });
    waiting.add(scene);
    tagOf(scene.root!)?.owner.wait(this.decoding);
  }
}

/** Lets go of a source's bitmap whenever it is not needed. `decode` makes it again. */
export function freeAfterUpload(
  source: TextureSource,
  bitmap: ImageBitmap,
  decode: () => Promise<ImageBitmap>,
): void {
  if (bitmap.width * bitmap.height <= PREVIEW_SIZE ** 2) return;
  const keeper = new BitmapKeeper(source, bitmap, decode);
  suppliers.set(source, (frame, form) => keeper.textureFor(frame, form));
}
