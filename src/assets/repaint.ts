import { fault } from '../problems/fault.js';
import type { TextureSource } from '../scene/texture.js';
import { withoutProfile } from './color-profile.js';
import { drawingContext } from './drawing-context.js';
import { fetchFile } from './fetch-file.js';

/** The long side at which a drawing is turned into pixels, unless it asks for more. */
const DRAWING_SIZE = 1024;

/** A canvas would apply the colour profile of an `<img>`. */
async function storedPixels(url: string): Promise<ImageBitmap> {
  const response = await fetchFile(url, undefined, 'force-cache');
  const file = withoutProfile(new Uint8Array(await response.arrayBuffer()));
  return createImageBitmap(file, { colorSpaceConversion: 'none' });
}

/** Gives drawings a useful size in pixels, shrinks what is too large for the device, and takes the profile out of data. */
export default async function repaint(
  source: TextureSource,
  url: string,
  drawing: boolean,
  limit: number,
): Promise<TextureSource> {
  const width = source.width || DRAWING_SIZE;
  const height = source.height || DRAWING_SIZE;
  const longest = Math.max(width, height);
  const scale = Math.min(limit, drawing ? Math.max(longest, DRAWING_SIZE) : longest) / longest;
  const context = drawingContext(
    Math.max(1, Math.round(width * scale)),
    Math.max(1, Math.round(height * scale)),
  );
  const { canvas } = context;
  const stored = source.asStored && !drawing ? await storedPixels(url).catch(() => undefined) : undefined;
  context.imageSmoothingQuality = 'high';
  context.drawImage(stored ?? source.image!, 0, 0, canvas.width, canvas.height);
  stored?.close();
  // The size stays the file's own, since `region` counts in its pixels.
  const warning = longest > limit ? fault('image-scaled', width, height, limit) : undefined;
  return { ...source, image: canvas, width, height, warning };
}
