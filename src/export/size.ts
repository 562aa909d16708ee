import type { BlobOptions } from '../elements/slots.js';
import type { Viewport } from '../elements/viewport.js';

const MAX_SIDE = 16384;
/** For a scene that has no size on the page. */
const FALLBACK = { width: 640, aspect: 4 / 3 };

export interface PictureSize {
  width: number;
  height: number;
  /** The picture's pixels for each CSS pixel, which text and lines are measured in. */
  pixelRatio: number;
  /** The camera's. It is the scene's own unless both sides were given, whatever rounding did to them. */
  aspect: number;
}

/** The size of the picture that some options ask for. */
export function sizeOf({ box }: Viewport, options: Pick<BlobOptions, 'width' | 'height'>): PictureSize {
  const shown = box.pixels();
  const aspect = box.width / box.height || FALLBACK.aspect;
  const width = Math.round(
    options.width ?? (options.height ? options.height * aspect : box.width ? shown.width : FALLBACK.width),
  );
  const height = Math.round(
    options.height ?? (!options.width && box.width ? shown.height : Math.max(1, width / aspect)),
  );
  if (![width, height].every((side) => side >= 1 && side <= MAX_SIDE))
    throw new RangeError(`toBlob needs a width and height from 1 to ${MAX_SIDE}, not ${width} × ${height}.`);
  return {
    width,
    height,
    pixelRatio: height / (box.height || height),
    aspect: options.width && options.height ? width / height : aspect,
  };
}
