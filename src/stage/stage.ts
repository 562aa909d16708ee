import type { Gl, Gpu, Resource } from '../gl/gpu.js';
import type { DrawList } from '../render/draw-list.js';
import type { Shot } from '../render/frame.js';
import { render } from '../render/render.js';
import { acquireGpu, presentGpu, type Size } from './context.js';
import { copyPicture, fitBuffer } from './copy.js';

/** A canvas on the page that the stage keeps up to date. */
export interface Screen {
  readonly canvas: HTMLCanvasElement;
  visible: boolean;
  /** Set while it cannot or may not be drawn. */
  halted?: boolean;
  /** What its last picture used on the GPU. */
  used?: Resource[];
  /** Draws if it must. Returns whether it wants another frame. */
  frame(now: number): boolean;
  invalidate(): void;
  /** Called when the context was lost or restored. */
  recover(): void;
}

export const screens = new Set<Screen>();

/** `rendered` runs after each picture is drawn, before it is copied. */
export const stageHooks: { rendered?: (screen: Screen, gl: Gl) => void } = {};

let frameRequest = 0;
let untidy = false;

function runFrame(now: number): void {
  frameRequest = 0;
  let again = false;
  for (const screen of screens) if (screen.frame(now)) again = true;
  if (again) requestFrame();
  tidy();
}

/** One frame request serves the whole page, and none is made while nothing changes. */
export function requestFrame(): void {
  frameRequest ||= requestAnimationFrame(runFrame);
}

/** Frees what no visible screen uses, if that may have changed. */
export function tidy(force?: boolean): void {
  const gpu = presentGpu();
  if (force || untidy || gpu?.grown)
    gpu?.sweep([...screens].map((screen) => (screen.visible && screen.used) || []));
  untidy = false;
}

/** The page's context, or nothing where there is no WebGL2. */
export const stageGpu = (size: Size = { width: 1, height: 1 }): Gpu | undefined =>
  acquireGpu(() => screens.forEach((screen) => screen.recover()), size);

export function maxTextureSize(): number {
  const gl = stageGpu()?.gl;
  return gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
}

/** Draws a shot and copies it to the screen's canvas. Returns nothing if there is no context, or it was lost. */
export function paint(screen: Screen, shot: Shot, fleeting?: boolean): DrawList | undefined {
  const gpu = stageGpu(shot);
  if (!gpu) return;
  const { gl } = gpu;
  let list: DrawList | undefined;
  fitBuffer(gl.canvas, shot, fleeting);
  gpu.beginFrame();
  try {
    list = render(gpu, shot);
  } catch (thrown) {
    // A lost context answers null to everything.
    if (presentGpu()) throw thrown;
  }
  stageHooks.rendered?.(screen, gl);
  if (!presentGpu()) return;
  untidy ||= gpu.used.length !== screen.used?.length || gpu.used.some((used, k) => used !== screen.used![k]);
  screen.used = gpu.used;
  // Without this, Chromium on Vulkan can hand over the picture as the next scene has cleared it.
  gl.flush();
  copyPicture(gl.canvas, screen.canvas, shot, fleeting);
  return list;
}
