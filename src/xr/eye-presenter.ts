import type { Gpu, Resource } from '../gl/gpu.js';
import { drawScreen, useScreenProgram } from '../gl/screen.js';
import { SAMPLES, useTarget } from '../gl/target.js';
import type { RenderView } from '../render/frame.js';
import { render } from '../render/pipeline.js';
import type { RenderQueue } from '../render/queue.js';
import { presentGpu } from '../stage/context.js';
import type { Presenter } from '../stage/presenter.js';

const OVER_PAPER = /* glsl */ `
  uniform sampler2D uPicture;
  uniform vec4 uPaper;
  void main() {
    pixel = texture(uPicture, vUv);
    pixel += uPaper * (1. - pixel.a);
  }`;

/**
 * Takes one eye's pictures to its part of the device's framebuffer. Each is drawn whole into a target first, so that
 * no pass needs to know that it shares that with another.
 */
export class EyePresenter implements Presenter {
  used?: Resource[];
  /** Its part of the layer in this frame. */
  area!: XRViewport;
  /** Draws what is no part of the scene over the picture. */
  drawOver?: (gpu: Gpu) => void;

  /** `paper` is the red, green, blue and alpha behind the picture. */
  constructor(
    private readonly layer: XRWebGLLayer,
    private readonly paper: number[],
  ) {}

  /** It waits for its programs, since a device has no last picture to leave up. */
  present(view: RenderView): RenderQueue | undefined {
    const gpu = presentGpu();
    if (!gpu) return;
    let queue: RenderQueue;
    do {
      gpu.beginFrame();
      queue = this.draw(gpu, view);
      for (const program of gpu.awaited) program.finish();
    } while (gpu.awaited.size);
    this.used = gpu.endFrame(this.used);
    return queue;
  }

  clear(): void {
    this.used = undefined;
  }

  private draw(gpu: Gpu, view: RenderView): RenderQueue {
    const { gl } = gpu;
    const { x, y, width, height } = this.area;
    const target = useTarget(gpu, 'eye', width, height, {
      color: gl.RGBA8,
      depth: 'buffer',
      samples: SAMPLES,
    });
    const queue = render(gpu, view, target.framebuffer);
    target.bind();
    this.drawOver?.(gpu);
    target.resolve();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.layer.framebuffer);
    gl.viewport(x, y, width, height);
    const program = useScreenProgram(gpu, OVER_PAPER);
    program.setTexture('uPicture', target.color);
    program.set('uPaper', this.paper);
    drawScreen(gpu);
    return queue;
  }
}
