import { fault } from '../problems/fault.js';

const STALL_SECONDS = 10;

export const STALLED = fault('video-stalled', STALL_SECONDS);

export const hasPicture = (video: HTMLVideoElement): boolean => video.readyState >= video.HAVE_CURRENT_DATA;

/** Calls back when a video that has no picture has received nothing for long. A slow download is no stall. */
export function watchForStall(video: HTMLVideoElement, signal: AbortSignal, onStall: () => void): void {
  let timer: number | undefined;
  const restart = (): void => {
    clearTimeout(timer);
    if (signal.aborted || hasPicture(video)) return;
    timer = setTimeout(() => hasPicture(video) || onStall(), STALL_SECONDS * 1000);
  };
  for (const type of ['loadstart', 'progress', 'loadeddata'])
    video.addEventListener(type, restart, { signal });
  signal.addEventListener('abort', restart);
  restart();
}
