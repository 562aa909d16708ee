import type { Resource } from '../gl/gpu.js';
import type { RenderView } from '../render/frame.js';
import { render } from '../render/pipeline.js';
import type { RenderQueue } from '../render/queue.js';
import { presentGpu, type Size } from './context.js';
import { fitDrawingBuffer, resizeCanvas, type AnyCanvas } from './drawing-buffer.js';
import { stageGpu } from './loop.js';
import { watchForLoss } from './loss-watch.js';
import type { Presenter } from './presenter.js';

/** Firefox reads a bitmap back and then copies it again, so drawing straight to the canvas is a third quicker there. */
const READS_BACK = /Firefox/.test(globalThis.navigator?.userAgent);

let crop: OffscreenCanvas | undefined;

/** Copies pictures from the page's one context to a canvas. */
export class CanvasPresenter implements Presenter {
  readonly canvas = document.createElement('canvas');
  used?: Resource[];

  present(view: RenderView, transient?: boolean): RenderQueue | undefined {
    const gpu = stageGpu(view);
    if (!gpu) return;
    const { gl } = gpu;
    let queue: RenderQueue | undefined;
    fitDrawingBuffer(gl.canvas, view, transient);
    gpu.beginFrame();
    try {
      queue = render(gpu, view);
    } catch (thrown) {
      // A lost context answers null to everything.
      if (presentGpu()) throw thrown;
    }
    watchForLoss(this, gl);
    if (!presentGpu()) return;
    this.used = gpu.endFrame(this.used);
    // Without this, Chromium on Vulkan can hand over the picture as the next scene has cleared it.
    gl.flush();
    this.copy(gl.canvas, view, transient);
    return queue;
  }

  clear(): void {
    const { canvas } = this;
    if (this.used) canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(null);
    canvas.width = canvas.height = 1;
    this.used = undefined;
  }

  /**
   * Copies the buffer's bottom left corner. A transient picture is handed over without a copy where that can be done.
   * It stays on the screen if the context is lost, but can then no longer be read or printed.
   */
  private copy(buffer: AnyCanvas, { width, height }: Size, transient?: boolean): void {
    const { canvas } = this;
    const draw = (target: AnyCanvas): AnyCanvas => {
      const context = resizeCanvas(target, width, height).getContext('2d') as CanvasRenderingContext2D;
      context.globalCompositeOperation = 'copy';
      context.drawImage(buffer, 0, height - buffer.height);
      return target;
    };
    if (READS_BACK || 'style' in buffer) return void draw(canvas);
    const whole = transient && buffer.width === width && buffer.height === height;
    const exact = (whole ? buffer : draw((crop ??= new OffscreenCanvas(1, 1)))) as OffscreenCanvas;
    resizeCanvas(canvas, width, height);
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(exact.transferToImageBitmap());
  }
}
