import { Gpu, type Gl } from '../gl/gpu.js';

export interface Size {
  width: number;
  height: number;
}

let gl: Gl | undefined;
let gpu: Gpu | undefined;
let isChromium: boolean | undefined;

/**
 * Only Chromium moves a bitmap from canvas to canvas on the GPU. Safari and Firefox read it back and copy it again,
 * so there a picture is drawn straight from one canvas element to the other.
 */
export const handsOverBitmaps = (): boolean =>
  !!self.OffscreenCanvas && (isChromium ??= /Chrome\//.test(navigator.userAgent));

/** Whether the browser has ever given a context. */
export const hadContext = (): boolean => !!gl;

/** The page's one context if it has been made and is not lost. */
export const presentGpu = (): Gpu | undefined => (gl?.isContextLost() ? undefined : gpu);

/** Frees all on the page's context, and puts another in its place. Returns the one that was there. */
export function swapContext(next?: Gl): Gl | undefined {
  const last = gl;
  gpu?.sweep([]);
  gpu = next && new Gpu(next);
  gl = next;
  return last;
}

/**
 * The page's one context, made on first use. A lost one may never come back, so a new one takes its place.
 * Where the browser refuses that, the old one serves again once it is restored. `onChange` hears of both.
 * A context that starts at the size of its first picture is spared a resize, which takes as long as making it.
 */
export function acquireGpu(onChange: () => void, { width, height }: Size): Gpu | undefined {
  if (!gl || gl.isContextLost()) {
    const canvas = handsOverBitmaps()
      ? new OffscreenCanvas(width, height)
      : Object.assign(document.createElement('canvas'), { width, height });
    const made = canvas.getContext('webgl2') as Gl | null;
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
