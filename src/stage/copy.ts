import type { Shot } from '../render/frame.js';

type Source = HTMLCanvasElement | OffscreenCanvas;

export const copyHooks: { fit?: typeof resize } = {};

/** Firefox reads a bitmap back and then copies it again, so drawing straight to the canvas is a third quicker there. */
const READS_BACK = /Firefox/.test(globalThis.navigator?.userAgent);

let crop: OffscreenCanvas | undefined;

/** Setting a side, even to what it is, clears the canvas and allocates it again. */
export function resize(canvas: Source, width: number, height: number): Source {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return canvas;
}

/**
 * Makes room in the drawing buffer. Only `fleeting` pictures may get a larger one, since a rasteriser then rounds
 * a few edge pixels differently.
 */
export function fitBuffer(source: Source, { width, height }: Shot, fleeting?: boolean): void {
  // A new buffer is one pixel wide, and its first size is no sign of a second scene.
  if (fleeting && !copyHooks.fit && source.width > 1 && source.width * source.height !== width * height) {
    // Without the module, the pictures are only slower.
    copyHooks.fit = resize;
    import('./share.js').catch(Boolean);
  }
  (fleeting && copyHooks.fit ? copyHooks.fit : resize)(source, width, height);
}

/**
 * Copies the buffer's bottom left corner to a canvas on the page. A `fleeting` picture is handed over without a copy where that can be
 * done. It stays on the screen if the context is lost, but can then no longer be read or printed.
 */
export function copyPicture(
  source: Source,
  canvas: HTMLCanvasElement,
  { width, height }: Shot,
  fleeting?: boolean,
): void {
  const draw = (target: Source): Source => {
    const context = resize(target, width, height).getContext('2d') as CanvasRenderingContext2D;
    context.globalCompositeOperation = 'copy';
    context.drawImage(source, 0, height - source.height);
    return target;
  };
  if (READS_BACK || 'style' in source) return void draw(canvas);
  const whole = fleeting && source.width === width && source.height === height;
  const exact = (whole ? source : draw((crop ??= new OffscreenCanvas(1, 1)))) as OffscreenCanvas;
  resize(canvas, width, height);
  canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(exact.transferToImageBitmap());
}
