import { nextTask } from '../assets/next-task.js';
import type { Resource } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import type { RenderView } from '../render/frame.js';
import { render } from '../render/pipeline.js';
import type { RenderQueue } from '../render/queue.js';
import { handsOverBitmaps, presentGpu, type Size } from './context.js';
import { fitDrawingBuffer, resizeCanvas, type AnyCanvas } from './drawing-buffer.js';
import { stageGpu } from './loop.js';
import { watchForLoss } from './loss-watch.js';
import type { Presenter, PresentOptions } from './presenter.js';

const anyBusy = (programs: Iterable<Program>): boolean => [...programs].some(({ isBusy }) => isBusy);

/** Copies pictures from the page's one context to a canvas. */
export class CanvasPresenter implements Presenter {
  readonly canvas = document.createElement('canvas');
  used?: Resource[];
  linking?: Promise<void>;
  /** Cuts its picture out of a larger buffer. One for all presenters would be resized in every frame. */
  private crop?: OffscreenCanvas;

  present(view: RenderView, { transient, urgent }: PresentOptions): RenderQueue | undefined {
    const gpu = stageGpu(view);
    if (!gpu) return;
    const { gl, awaited } = gpu;
    let queue: RenderQueue | undefined;
    fitDrawingBuffer(gl.canvas, view, this);
    try {
      // A frame that lacks programs starts them all before any is asked about, and is then drawn again.
      do {
        gpu.beginFrame();
        queue = render(gpu, view);
        if (!urgent && !document.hidden && anyBusy(awaited)) break;
        for (const program of awaited) program.finish();
      } while (awaited.size);
    } catch (thrown) {
      // A lost context answers null to everything.
      if (presentGpu()) throw thrown;
    }
    watchForLoss(this, gl);
    if (!presentGpu()) return;
    this.used = gpu.endFrame(this.used);
    // Without this, Chromium on Vulkan can hand over the picture as the next scene has cleared it.
    gl.flush();
    if (awaited.size) return void (this.linking = this.waitFor([...awaited]));
    this.copy(gl.canvas, view, transient);
    return queue;
  }

  clear(): void {
    const { canvas } = this;
    if (handsOverBitmaps()) canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(null);
    canvas.width = canvas.height = 1;
    this.used = this.crop = undefined;
  }

  /** By a timer, since the tab may go to the background, where it gets no frames and `ready` must still resolve. */
  private async waitFor(programs: Program[]): Promise<void> {
    do await nextTask();
    while (anyBusy(programs));
    this.linking = undefined;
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
    if (!handsOverBitmaps()) return void draw(canvas);
    const whole = transient && buffer.width === width && buffer.height === height;
    const exact = (whole ? buffer : draw((this.crop ??= new OffscreenCanvas(1, 1)))) as OffscreenCanvas;
    resizeCanvas(canvas, width, height);
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(exact.transferToImageBitmap());
  }
}
