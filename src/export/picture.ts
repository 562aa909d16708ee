import type { Writer } from '../elements/slots.js';
import { paintFrame } from './paint.js';
import { sizeOf } from './size.js';

/** PNG, JPEG and WebP. */
const picture: Writer = async (viewport, options) => {
  const { type, quality, signal } = options;
  const size = sizeOf(viewport, options);
  const canvas = document.createElement('canvas');
  // JPEG has no transparency, and would show it as black.
  await paintFrame(viewport, canvas, size, { opaque: type === 'image/jpeg', signal });
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, quality));
  if (!blob) throw new Error(`This browser cannot encode a picture of ${size.width} × ${size.height}.`);
  // A browser gives a PNG for a type that it lacks, as Safari does for WebP.
  if (blob.type !== type) throw new TypeError(`This browser cannot make "${type}". Ask for image/png.`);
  return blob;
};

export default picture;
