import { fetchFile, isWebPage } from '../assets/fetch-file.js';
import { files } from '../assets/files.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Gpu } from '../gl/gpu.js';
import { fault } from '../problems/fault.js';
import { PixelFeed } from './pixels.js';
import { STALLED, watchForStall } from './video-stall.js';

/** A playing video may be this many seconds from the scene's time, since seeking makes it stutter. */
const MAX_DRIFT = 0.5;
const SAME_TIME = 0.002;
/** A video that has not been drawn for this long is off the screen. */
const UNSEEN_MS = 500;
/** A browser that has given no picture by now may be waiting for `play()`, as iOS does. */
const NUDGE_MS = 1000;
/** Browsers refuse to play slower or faster than this. */
const [MIN_RATE, MAX_RATE] = [1 / 16, 16];

/** A video file. It loops without sound on its scene's clock, so `paused`, `time` and `speed` apply to it. */
export class VideoFileFeed extends PixelFeed<HTMLVideoElement> {
  private unseen = 0;
  private soughtTime = 0;

  protected override update(gpu: Gpu): void {
    super.update(gpu);
    clearTimeout(this.unseen);
    if (!this.element.paused) this.unseen = setTimeout(() => this.element.pause(), UNSEEN_MS);
  }

  protected override sync(driver: SceneDriver): void {
    const { element: video } = this;
    const { rate, time } = driver.playback.clock;
    const { duration, seekable } = video;
    const plays = rate >= MIN_RATE && rate <= MAX_RATE;
    if (!plays) video.pause();
    else if (video.playbackRate !== rate) video.playbackRate = rate;
    if (plays && video.paused) {
      // A browser that is saving power may refuse, and the picture then stands still.
      video.play().catch(() => {});
      this.unseen = setTimeout(() => video.pause(), UNSEEN_MS);
    }
    // A server that sends no ranges allows no seeking, and a recording may not know its length.
    const wanted = duration < Infinity ? time - Math.floor(time / duration) * duration : time;
    const drift = Math.abs(wanted - (plays ? video.currentTime : this.soughtTime));
    const adrift = plays ? Math.min(drift, duration - drift) > MAX_DRIFT : drift > SAME_TIME;
    if (adrift && !video.seeking && seekable.length && seekable.end(0) >= wanted)
      video.currentTime = this.soughtTime = wanted;
    if (plays) this.soughtTime = video.currentTime;
    else super.sync(driver);
  }
}

/** Loads the first picture of a video, or gives up waiting for it. It rejects with a fault. */
export async function loadVideo(url: string, signal: AbortSignal): Promise<VideoFileFeed> {
  const chosen = files.standIn?.(url);
  if (!chosen && url.startsWith('file:')) throw fault('local-file', url);
  const video = document.createElement('video');
  Object.assign(video, { muted: true, loop: true, playsInline: true, preload: 'auto', crossOrigin: '' });
  video.src = chosen ? URL.createObjectURL(chosen) : url;
  signal.addEventListener('abort', () => {
    if (chosen) URL.revokeObjectURL(video.src);
    video.removeAttribute('src');
    video.load();
  });
  // iOS loads nothing unasked.
  video.load();
  const nudge = setTimeout(() => video.play().catch(() => {}), NUDGE_MS);
  const waiting = new AbortController();
  const stalled = await new Promise<boolean>((resolve) => {
    video.onloadeddata = video.onerror = () => resolve(false);
    signal.addEventListener('abort', () => resolve(false));
    watchForStall(video, waiting.signal, () => resolve(true));
  });
  waiting.abort();
  clearTimeout(nudge);
  video.pause();
  if (stalled || video.videoWidth)
    return Object.assign(new VideoFileFeed(video), { fault: stalled ? STALLED : undefined });
  // A video does not say why it failed.
  const response = await fetchFile(url, signal);
  void response.body?.cancel();
  throw isWebPage(response) ? fault('html-page', url) : fault('not-a-video');
}
