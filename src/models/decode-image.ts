import { dataBlob } from '../assets/files.js';
import { bindSpare } from '../gl/texture.js';
import type { Size } from '../stage/context.js';
import { stageGpu } from '../stage/loop.js';

/** A model's images are often data rather than colours, so the browser must leave their numbers alone. */
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

/** One white texel with an alpha of 128. */
const HALF_CLEAR =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4//9/AwAJfAN+keUJTQAAAABJRU5ErkJggg==';

/** A size with no side above a limit, in the same proportions. */
export function sizeWithin({ width, height }: Size, limit: number): Size {
  const scale = Math.min(1, limit / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** Bitmaps decode off the main thread and need no URL, so a page's policy on images cannot refuse them. */
export const decodeBitmap = (source: ImageBitmapSource, size?: Size): Promise<ImageBitmap> =>
  createImageBitmap(source, {
    ...AS_STORED,
    ...(size && { resizeWidth: size.width, resizeHeight: size.height, resizeQuality: 'high' }),
  });

async function testBitmaps(): Promise<boolean> {
  const bitmap = await decodeBitmap(dataBlob(HALF_CLEAR));
  const gl = stageGpu()?.gl;
  if (!gl) return false;
  const [texture, framebuffer, texel] = [gl.createTexture(), gl.createFramebuffer(), new Uint8Array(4)];
  bindSpare(gl, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, texel);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  bitmap.close();
  return Math.abs(texel[0] - 128) < 8;
}

let premultiplies: Promise<boolean> | undefined;

/** Whether the browser ignores `premultiplyAlpha: 'none'`, as Safari 16 does. That darkens texels whose alpha is unused. */
export const premultipliesBitmaps = (): Promise<boolean> =>
  (premultiplies ??= testBitmaps().catch(() => false));

/** The file as an `<img>`, which WebGL reads with straight alpha everywhere. Nothing where the page's policy forbids it. */
export async function decodeElement(file: Blob): Promise<HTMLImageElement | undefined> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  return image.naturalWidth ? image : undefined;
}
