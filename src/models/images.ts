import { hasTransparency } from '../assets/images.js';
import { MAX_MODEL_BYTES, type Model, type ModelImage, type ReadSideFile } from '../formats/shared/model.js';
import { asFault, fault } from '../problems/fault.js';
import type { TextureSource } from '../scene/texture.js';
import { maxTextureSize } from '../stage/loop.js';

/** A model's images are often data rather than colours, so the browser must leave their numbers alone. */
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

/** Bitmaps decode off the main thread and need no URL, so a page's policy on images cannot refuse them. */
async function decode({ name, bytes, pixels }: ModelImage, readSideFile: ReadSideFile): Promise<ImageBitmap> {
  const source = pixels
    ? new ImageData(new Uint8ClampedArray(pixels.data.buffer as ArrayBuffer), pixels.width)
    : new Blob([(bytes ?? (await readSideFile(name))) as BlobPart]);
  return createImageBitmap(source, AS_STORED).catch(() => Promise.reject(fault('model-image', name)));
}

const shrinkage = ({ width, height }: ImageBitmap, limit: number): number =>
  Math.min(1, limit / Math.max(width, height));

/** The longest side at which every image suits the device, and all of them together the limit on a model. */
function sizeLimit(bitmaps: ImageBitmap[]): number {
  const bytesAt = (limit: number): number =>
    bitmaps.reduce(
      (sum, bitmap) => sum + 4 * bitmap.width * bitmap.height * shrinkage(bitmap, limit) ** 2,
      0,
    );
  let limit = Math.min(maxTextureSize(), 2 ** 14);
  while (bytesAt(limit) > MAX_MODEL_BYTES) limit /= 2;
  return limit;
}

/** Decodes a model's images. One that fails is left out, and its fault is added to the model's. */
export async function loadImages(
  model: Model,
  readSideFile: ReadSideFile,
): Promise<(TextureSource | undefined)[]> {
  const { images, faults, nodes } = model;
  if (!images.length) return [];
  const bitmaps = await Promise.all(
    images.map((image) => decode(image, readSideFile).catch((error) => void faults.push(asFault(error)))),
  );
  const limit = sizeLimit(bitmaps.filter((bitmap) => !!bitmap));
  const blended = new Set<number>();
  for (const { primitives } of nodes)
    for (const { material } of primitives)
      if (material?.alpha === 'blend' || material?.alpha === 'auto')
        for (const { role, image } of material.maps) if (role === 'color') blended.add(image);

  return Promise.all(
    bitmaps.map(async (bitmap, index) => {
      if (!bitmap) return;
      const { width, height } = bitmap;
      const scale = shrinkage(bitmap, limit);
      let image = bitmap;
      if (scale < 1) {
        faults.push(fault('image-scaled', width, height, limit));
        const [resizeWidth, resizeHeight] = [width, height].map((side) =>
          Math.max(1, Math.round(side * scale)),
        );
        image = await createImageBitmap(bitmap, {
          ...AS_STORED,
          resizeWidth,
          resizeHeight,
          resizeQuality: 'high',
        });
        bitmap.close();
      }
      const transparent = blended.has(index) && hasTransparency(image);
      return { image, width, height, version: 0, topDown: true, transparent };
    }),
  );
}
