import { missingChunk } from '../problems/missing-chunk.js';
import type { Picture } from '../scene/material.js';
import { dataBlob, files } from './files.js';

/** Every loaded image on the page, by the key that scene data names it with. */
export const pictures = new Map<string, Picture>();

/** Keeps a picture under its key until the signal aborts. Returns the key, which differs if it was taken. */
export function keepPicture(key: string, picture: Picture, signal: AbortSignal): string {
  signal.throwIfAborted();
  while (pictures.has(key)) key += ' ';
  pictures.set(key, picture);
  signal.addEventListener('abort', () => pictures.delete(key));
  return key;
}

export function drawingContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

const FOR_UPLOAD: ImageBitmapOptions = { premultiplyAlpha: 'none', imageOrientation: 'flipY' };

const PROBE_SIZE = 128;

/** A small copy is enough to tell whether an image has holes. It throws where the browser keeps the pixels secret. */
export function isTranslucent(image: CanvasImageSource): boolean {
  const context = drawingContext(PROBE_SIZE, PROBE_SIZE);
  context.drawImage(image, 0, 0, PROBE_SIZE, PROBE_SIZE);
  return context.getImageData(0, 0, PROBE_SIZE, PROBE_SIZE).data.some((byte, k) => k % 4 === 3 && byte < 254);
}

/** Loads anything that `<img>` shows. It rejects with a fault. */
export async function loadImage(url: string, maxSize: () => number, signal: AbortSignal): Promise<Picture> {
  const chosen = files.standIn?.(url);
  const drawing = /\.svg\b|^data:image\/svg/i.test(url);
  const image = new Image();
  let source: HTMLImageElement | HTMLCanvasElement = image;
  try {
    if (url.startsWith('data:') && !drawing) {
      // No policy of the page applies to a bitmap. WebGL can neither flip nor premultiply one, hence the canvas.
      const bitmap = await createImageBitmap(dataBlob(url));
      const context = drawingContext(bitmap.width, bitmap.height);
      context.drawImage(bitmap, 0, 0);
      source = context.canvas;
    } else {
      image.crossOrigin = '';
      signal.addEventListener('abort', () => (image.src = ''));
      // From disk the browser would refuse it, and say so in words that help nobody.
      image.src = chosen ? URL.createObjectURL(chosen) : url.replace(/^file:.*/, '');
      // `decode()` would unpack it once more than is needed.
      await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
      // WebGL reads an SVG that has no size of its own as black, unless the element has one.
      Object.assign(image, { width: image.width, height: image.height });
    }
  } catch {
    await (await import('./fetch-file.js').catch(missingChunk)).explainImageFailure(url, signal);
  } finally {
    if (chosen) URL.revokeObjectURL(image.src);
  }
  const { width, height } = source;
  const limit = maxSize();
  const fits = !drawing && width && Math.max(width, height) <= limit;
  // The probe and the upload would each decode an <img>, but can share a bitmap. A sizeless SVG gives none.
  const flipped = fits ? await createImageBitmap(source, FOR_UPLOAD).catch(() => undefined) : undefined;
  const translucent = !/\.jpe?g$|^data:image\/jpeg/i.test(url) && isTranslucent(flipped ?? source);
  // An image with holes needs an upload that can premultiply it.
  const picture = {
    source,
    width,
    height,
    version: 0,
    translucent,
    flipped: translucent ? undefined : flipped,
  };
  return fits
    ? picture
    : (await import('./resize.js').catch(missingChunk)).fitImage(picture, drawing || !width, limit);
}
