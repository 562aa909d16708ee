import type { TextureSource } from '../scene/texture.js';
import { drawingContext } from './drawing-context.js';
import { explainImageFailure } from './fetch-file.js';
import { dataBlob, files } from './files.js';
import { fitImage } from './resize.js';

const FOR_UPLOAD: ImageBitmapOptions = { premultiplyAlpha: 'none', imageOrientation: 'flipY' };

const PROBE_SIZE = 128;

/** A small copy is enough to tell whether an image has holes. It throws where the browser keeps the pixels secret. */
export function hasTransparency(image: CanvasImageSource): boolean {
  const context = drawingContext(PROBE_SIZE, PROBE_SIZE);
  context.drawImage(image, 0, 0, PROBE_SIZE, PROBE_SIZE);
  return context.getImageData(0, 0, PROBE_SIZE, PROBE_SIZE).data.some((byte, k) => k % 4 === 3 && byte < 254);
}

/** Loads anything that `<img>` shows. It rejects with a fault. */
export async function loadImage(
  url: string,
  maxSize: () => number,
  signal: AbortSignal,
): Promise<TextureSource> {
  const chosen = files.standIn?.(url);
  const drawing = /\.svg\b|^data:image\/svg/i.test(url);
  const element = new Image();
  let image: HTMLImageElement | HTMLCanvasElement = element;
  try {
    if (url.startsWith('data:') && !drawing) {
      // No policy of the page applies to a bitmap. WebGL can neither flip nor premultiply one, hence the canvas.
      const bitmap = await createImageBitmap(dataBlob(url));
      const context = drawingContext(bitmap.width, bitmap.height);
      context.drawImage(bitmap, 0, 0);
      image = context.canvas;
    } else {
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
  const fits = !drawing && width && Math.max(width, height) <= limit;
  // The probe and the upload would each decode an <img>, but can share a bitmap. A sizeless SVG gives none.
  const flipped = fits ? await createImageBitmap(image, FOR_UPLOAD).catch(() => undefined) : undefined;
  const transparent = !/\.jpe?g$|^data:image\/jpeg/i.test(url) && hasTransparency(flipped ?? image);
  // An image with holes needs an upload that can premultiply it.
  const source = {
    image,
    width,
    height,
    version: 0,
    transparent,
    flipped: transparent ? undefined : flipped,
  };
  return fits ? source : fitImage(source, drawing || !width, limit);
}
