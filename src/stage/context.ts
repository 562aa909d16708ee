import { Gpu, type Gl } from '../gl/gpu.js';

export interface Size {
  width: number;
  height: number;
}

let gl: Gl | undefined;
let gpu: Gpu | undefined;

const contextOn = (canvas: HTMLCanvasElement | OffscreenCanvas): Gl | null =>
  canvas.getContext('webgl2') as Gl | null;

/** Whether the browser has ever given a context. */
export const hadContext = (): boolean => !!gl;

/** The page's one context if it has been made and is not lost. */
export const presentGpu = (): Gpu | undefined => (gl?.isContextLost() ? undefined : gpu);

/**
 * The page's one context, made on first use. A lost one may never come back, so a new one takes its place.
 * Where the browser refuses that, the old one serves again once it is restored. `onChange` hears of both.
 * A context that starts at the size of its first picture is spared a resize, which takes as long as making it.
 */
export function acquireGpu(onChange: () => void, { width, height }: Size): Gpu | undefined {
  if (!gl || gl.isContextLost()) {
    // WebKitGTK has WebGL2 only on a canvas element.
    const made =
      (self.OffscreenCanvas && contextOn(new OffscreenCanvas(width, height))) ||
      contextOn(document.createElement('canvas'));
    if (!made) return;
    gl = made;
    gpu = undefined;
    for (const type of ['webglcontextlost', 'webglcontextrestored'])
      made.canvas.addEventListener(type, (event) => {
        // This allows it to be restored.
        event.preventDefault();
        if (gl === made) gpu = undefined;
        onChange();
      });
  }
  return (gpu ??= new Gpu(gl));
}
