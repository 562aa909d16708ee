import type { Gpu } from '../gl/gpu.js';
import { acquireGpu, presentGpu, type Size } from './context.js';
import type { Presenter } from './presenter.js';

/** Something on the page that the stage keeps up to date. */
export interface Screen {
  readonly presenter: Presenter;
  /** Whether its next picture may be wanted soon, so that what the last one used is kept. */
  readonly active: boolean;
  /** Draws if it must. Returns whether it wants another frame. */
  frame(now: number): boolean;
  /** Called when the context was lost or restored. */
  contextChanged(): void;
}

export const screens = new Set<Screen>();

let frameRequest = 0;
/** Those that have the stage to themselves, on frames of their own. */
let guests: Presenter[] | undefined;

function runFrame(now: number): void {
  frameRequest = 0;
  if (guests) return;
  let again = false;
  for (const screen of screens) if (screen.frame(now)) again = true;
  if (again) requestFrame();
  freeUnused();
}

/** One frame request serves the whole page, and none is made while nothing changes. */
export function requestFrame(): void {
  frameRequest ||= requestAnimationFrame(runFrame);
}

/** Lets the page's screens stand still for the sake of a headset's eyes or, with none, go on. */
export function giveStageTo(presenters?: Presenter[]): void {
  guests = presenters;
  requestFrame();
}

export const isStageGiven = (): boolean => !!guests;

/** Frees what no active screen uses, if that may have changed. */
export function freeUnused(force?: boolean): void {
  const gpu = presentGpu();
  if (force || gpu?.needsSweep)
    gpu?.sweep(
      guests?.map(({ used }) => used ?? []) ??
        [...screens].map(({ active, presenter }) => (active && presenter.used) || []),
    );
}

/** The page's context, or nothing where there is no WebGL2. */
export const stageGpu = (size: Size = { width: 1, height: 1 }): Gpu | undefined =>
  acquireGpu(() => screens.forEach((screen) => screen.contextChanged()), size);

export function maxTextureSize(): number {
  const gl = stageGpu()?.gl;
  return gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
}
