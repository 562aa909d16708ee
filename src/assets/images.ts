import type { StillImage, TextureSource } from '../scene/texture.js';
import { copyOf, pixelsOf } from './drawing-context.js';
import { explainImageFailure, fetchFile } from './fetch-file.js';
import { dataBlob, files } from './files.js';
import type repaint from './repaint.js';

const FOR_UPLOAD: ImageBitmapOptions = { premultiplyAlpha: 'none', imageOrientation: 'flipY' };

const PROBE_SIZE = 128;

const SVG = /\.svg\b|^data:image\/svg/i;
export const JPEG = /\.jpe?g$|^data:image\/jpeg/i;

/** What marks several frames in the head of a GIF, PNG, WebP or AVIF file. */
const FRAMES = /^GIF|acTL|ANIM|avis/;
const HEAD_BYTES = 1e5;

/** What loading takes from the page. */
export interface ImageServices {
  maxSize(): number;
  loadRepaint(): Promise<typeof repaint>;
}

/** A small copy is enough to tell whether an image has holes. */
export const hasTransparency = (image: StillImage): boolean =>
  pixelsOf(image, PROBE_SIZE, PROBE_SIZE).data.some((byte, k) => k % 4 === 3 && byte < 254);

/** An image's file, if it may have more than one frame. An `<img>` does not tell, but has just cached the file. */
export async function framesOf(url: string, signal: AbortSignal): Promise<Blob | undefined> {
  if (JPEG.test(url) || SVG.test(url)) return;
  return fetchFile(url, signal, 'force-cache')
    .then((response) => response.blob())
    .then(async (file) => (FRAMES.test(await file.slice(0, HEAD_BYTES).text()) ? file : undefined))
    .catch(() => undefined);
}

/** Loads anything that `<img>` shows, `asStored` with no regard to its colour profile. It rejects with a fault. */
export async function loadImage(
  url: string,
  { maxSize, loadRepaint }: ImageServices,
  signal: AbortSignal,
  asStored?: boolean,
): Promise<TextureSource> {
  const chosen = files.standIn?.(url);
  const drawing = SVG.test(url);
  const element = new Image();
  let image: StillImage = element;
  try {
    // No policy of the page applies to a bitmap. WebGL cannot flip one, hence the canvas.
    if (url.startsWith('data:') && !drawing) image = copyOf(await createImageBitmap(dataBlob(url))).canvas;
    else {
      element.crossOrigin = '';
      signal.addEventListener('abort', () => (element.src = ''));
      // From disk the browser would refuse it, and say so in words that help nobody.
      element.src = chosen ? URL.createObjectURL(chosen) : url.replace(/^file:.*/, '');
      // `decode()` would unpack it once more than is needed.
      await new Promise((resolve, reject) => Object.assign(element, { onload: resolve, onerror: reject }));
      // WebGL reads an SVG that has no size of its own as black, unless the element has one.
      Object.assign(element, { width: element.width, height: element.height });
    }
  } catch {
    await explainImageFailure(url, signal);
  } finally {
    if (chosen) URL.revokeObjectURL(element.src);
  }
  const { width, height } = image;
  const limit = maxSize();
  // Only from an <img> can WebGL take the numbers as they are stored.
  const suits = !drawing && width && Math.max(width, height) <= limit && (!asStored || image === element);
  // The probe and the upload would each decode an <img>, but can share a bitmap. A sizeless SVG gives none.
  const flipped =
    suits && !asStored ? await createImageBitmap(image, FOR_UPLOAD).catch(() => undefined) : undefined;
  const transparent = !JPEG.test(url) && hasTransparency(flipped ?? image);
  // Safari 16 premultiplies every bitmap, so one with holes cannot stand in for its image.
  if (transparent) flipped?.close();
  const source = {
    image,
    width,
    height,
    version: 0,
    transparent,
    asStored,
    flipped: transparent ? undefined : flipped,
  };
  return suits ? source : (await loadRepaint())(source, url, drawing || !width, limit);
}
