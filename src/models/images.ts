import { withoutProfile } from '../assets/color-profile.js';
import { hasTransparency } from '../assets/images.js';
import type { BlockImage, ModelImage, ModelMaterial, ReadSideFile } from '../formats/shared/model.js';
import { asFault, fault, type Fault } from '../problems/fault.js';
import type { TextureSource } from '../scene/texture.js';
import type { Size } from '../stage/context.js';
import { maxTextureSize } from '../stage/loop.js';
import { freeAfterUpload } from './bitmap-keeper.js';
import { blockSource, fitBlocks } from './block-textures.js';
import { decodeBitmap, decodeElement, premultipliesBitmaps, sizeWithin } from './decode-image.js';
import { imageSize } from './image-size.js';
import { sizeLimit, textureBudget } from './texture-budget.js';

/** An image whose size is known, but that takes no memory for its pixels yet. */
interface Measured extends Size {
  name: string;
  content: Blob | ImageData | BlockImage;
  isJpeg?: boolean;
  /** Its file, where that is a PNG or a JPEG. */
  file?: Blob;
}

const refuse = (name: string) => (): never => {
  throw fault('model-image', name);
};

async function measure(
  { name, bytes, pixels, blocks }: ModelImage,
  readSideFile: ReadSideFile,
): Promise<Measured> {
  const content = pixels
    ? new ImageData(new Uint8ClampedArray(pixels.data.buffer as ArrayBuffer), pixels.width)
    : blocks;
  if (content) return { name, content, width: content.width, height: content.height };
  bytes ??= await readSideFile(name);
  const file = withoutProfile(bytes);
  const size = imageSize(bytes);
  const isJpeg = bytes[0] === 0xff;
  const type = isJpeg ? 'image/jpeg' : bytes[0] === 0x89 ? 'image/png' : '';
  if (size)
    return { name, content: file, isJpeg, file: type ? file.slice(0, file.size, type) : undefined, ...size };
  const bitmap = await decodeBitmap(file).catch(refuse(name));
  const { width, height } = bitmap;
  bitmap.close();
  return { name, content: file, width, height };
}

function bytesWithin(image: Measured, limit: number): number {
  if ('levels' in image.content) return fitBlocks(image.content, limit).levels[0].length;
  const { width, height } = sizeWithin(image, limit);
  return 4 * width * height;
}

const exceeds = ({ width, height }: Size, limit: number): boolean => Math.max(width, height) > limit;

/** `blends` says that a material composites by its alpha. */
async function sourceOf(measured: Measured, limit: number, blends: boolean): Promise<TextureSource> {
  const { name, content, width, height, isJpeg, file } = measured;
  if ('levels' in content) return blockSource(fitBlocks(content, limit), blends && content.hasAlpha);
  const size = exceeds(measured, limit) ? sizeWithin(measured, limit) : undefined;
  const bitmap = await decodeBitmap(content, size).catch(refuse(name));
  const transparent = blends && !isJpeg && hasTransparency(bitmap);
  const source = { image: bitmap, width, height, version: 0, topDown: true, transparent, file };
  // Plain pixels are as large as their bitmap, so only a file is worth keeping.
  if (!(content instanceof Blob)) return source;
  const isDarkened = !size && !isJpeg && (await premultipliesBitmaps()) && hasTransparency(bitmap);
  const element = isDarkened && (await decodeElement(content));
  if (element) {
    bitmap.close();
    return { ...source, image: element };
  }
  freeAfterUpload(source, bitmap, () => decodeBitmap(content, size));
  return source;
}

function blendedImages(materials: ModelMaterial[]): Set<number> {
  const blended = new Set<number>();
  for (const { alpha, maps } of materials)
    if (alpha === 'blend' || alpha === 'auto')
      for (const { role, image } of maps) if (role === 'color') blended.add(image);
  return blended;
}

/** Decodes the images of some materials, at a size that suits the device. One that fails is left out, and adds a fault. */
export async function loadImages(
  files: (ModelImage | undefined)[],
  materials: ModelMaterial[],
  readSideFile: ReadSideFile,
  faults: Fault[],
): Promise<(TextureSource | undefined)[]> {
  if (!files.some(Boolean)) return [];
  const note = (error: unknown): undefined => void faults.push(asFault(error));
  const images = await Promise.all(files.map((image) => image && measure(image, readSideFile).catch(note)));
  const sound = images.filter((image) => !!image);
  const maxSize = maxTextureSize();
  const limit = sizeLimit(maxSize, (side) => sound.reduce((sum, image) => sum + bytesWithin(image, side), 0));

  const blended = blendedImages(materials);
  const sources: Promise<TextureSource | undefined>[] = [];
  const scaled: Measured[] = [];
  for (const [index, image] of images.entries()) {
    const source = Promise.resolve(image && sourceOf(image, limit, blended.has(index)).catch(note));
    sources.push(source);
    // An image is decoded whole before it is scaled, so these take turns.
    if (image && exceeds(image, limit) && (await source)) scaled.push(image);
  }
  if (limit >= maxSize)
    faults.push(...scaled.map(({ width, height }) => fault('image-scaled', width, height, limit)));
  else if (scaled.length) faults.push(fault('model-images-scaled', textureBudget(), limit));
  return Promise.all(sources);
}
