import type { StillImage } from '../scene/texture.js';

export function drawingContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

/** A canvas that holds an image, at its own size or another. */
export function copyOf(
  image: StillImage,
  width = image.width,
  height = image.height,
): CanvasRenderingContext2D {
  const context = drawingContext(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/** It throws where the browser keeps the pixels secret. */
export const pixelsOf = (image: StillImage, width = image.width, height = image.height): ImageData =>
  copyOf(image, width, height).getImageData(0, 0, width, height);
