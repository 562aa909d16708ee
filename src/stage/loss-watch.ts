import type { Gl } from '../gl/gpu.js';
import type { Presenter } from './presenter.js';

/** How long after a loss pictures are watched, and how long a loss counts against a presenter. */
const WATCH_MS = 30_000;
/** A picture that keeps the GPU this long can make the system reset it. The news of that comes a little later. */
const HANG_MS = 1500;
/** One loss during a picture may be chance. */
const MAX_LOSSES = 2;

const losses = new WeakMap<Presenter, number[]>();
const judged = new WeakSet<Gl>();
const pixel = new Uint8Array(4);
let watchUntil = 0;
let hang: { presenter: Presenter; gl: Gl; at: number } | undefined;

const recent = (presenter: Presenter): number[] =>
  losses.get(presenter)?.filter((at) => performance.now() - at < WATCH_MS) ?? [];

function countLoss(presenter: Presenter, gl: Gl): void {
  if (judged.has(gl)) return;
  judged.add(gl);
  losses.set(presenter, [...recent(presenter), performance.now()]);
}

/** The GPU runs behind the script. Waiting for it after each picture ties a loss to the picture that caused it. */
export function watchForLoss(presenter: Presenter, gl: Gl): void {
  const start = performance.now();
  if (start > watchUntil) return void (hang = undefined);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  const at = performance.now();
  // A restored context is the same object, and can be lost again.
  judged.delete(gl);
  if (gl.isContextLost()) countLoss(presenter, gl);
  else if (at - start > HANG_MS) hang = { presenter, gl, at };
}

/** Notes that the context was lost. A loss that comes between pictures is nobody's fault. */
export function noteLoss(): void {
  const now = performance.now();
  if (hang?.gl.isContextLost() && now - hang.at < HANG_MS) countLoss(hang.presenter, hang.gl);
  hang = undefined;
  watchUntil = now + WATCH_MS;
}

/** Whether drawing this presenter keeps losing the context. */
export const keepsLosingContext = (presenter: Presenter): boolean => recent(presenter).length >= MAX_LOSSES;

/** Lets such a presenter draw again, until its next loss. */
export const allowAnotherTry = (presenter: Presenter): void =>
  void losses.set(presenter, [performance.now()]);
