import type { SceneDriver } from '../elements/scene-driver.js';
import type { Gpu } from '../gl/gpu.js';
import { fault, type Fault } from '../problems/fault.js';
import { maxTextureSize } from '../stage/loop.js';
import { Feed } from './feed.js';
import { uploadPicture } from './upload.js';
import { hasPicture, STALLED, watchForStall } from './video-stall.js';

export type PixelSource = HTMLCanvasElement | HTMLImageElement | HTMLVideoElement;

const MEDIA_EVENTS = ['load', 'loadeddata', 'seeked', 'play', 'pause', 'resize', 'emptied', 'error'];
/** `ready` waits no longer than this for a video that the browser is in no hurry to load. */
const PATIENCE_MS = 5000;
const PRESENTING_MS = 250;

/** Resolves at the first of these events, or when patience runs out. */
const heard = (target: EventTarget, ...types: string[]): Promise<void> =>
  new Promise((resolve) => {
    const listening = new AbortController();
    const done = (): void => {
      listening.abort();
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, PATIENCE_MS);
    for (const type of types)
      target.addEventListener(type, done, { signal: listening.signal, capture: true });
  });

/** A video says that it has loaded a moment before its picture can be read. Only a new picture is announced. */
const presented = (video: HTMLVideoElement, loaded?: Promise<void>): Promise<unknown> =>
  new Promise((resolve) => {
    video.requestVideoFrameCallback?.(resolve);
    void Promise.resolve(loaded).then(() => setTimeout(resolve, PRESENTING_MS));
  });

const isFetching = (video: HTMLVideoElement): boolean =>
  video.seeking ||
  (!hasPicture(video) &&
    !video.error &&
    video.preload !== 'none' &&
    !!(video.srcObject || video.src || video.querySelector('source')));

/** A canvas, a video or an image, uploaded again whenever it may have changed. */
export class PixelFeed<Source extends PixelSource = PixelSource> extends Feed {
  private readonly limit = maxTextureSize();
  private wasAvailable = false;
  private arrival?: Promise<void>;
  private fresh = true;

  constructor(
    protected readonly element: Source,
    asStored?: boolean,
  ) {
    super();
    this.source.asStored = asStored;
    // Videos seldom have holes, and those cost a second draw.
    this.source.transparent = !(element instanceof HTMLVideoElement);
  }

  get available(): boolean {
    return (this.wasAvailable = !this.fault && this.size.every(Boolean));
  }

  protected update(gpu: Gpu): void {
    const { element, source, texels, limit } = this;
    const [width, height] = this.size;
    // Nothing tells when a canvas is drawn on, so each picture asks for the next.
    if (element instanceof HTMLCanvasElement || (element as HTMLVideoElement).paused === false)
      this.changed();
    if (!width || !height) return;
    let wrong: Fault | undefined;
    try {
      if (Math.max(width, height) > limit) wrong = fault('live-too-large', width, height, limit);
      else texels.picture = uploadPicture(gpu, Object.assign(source, { width, height }), element);
    } catch {
      wrong = fault('live-tainted', element.localName);
    }
    if (wrong) texels.picture = undefined;
    if (wrong?.code !== this.fault?.code || this.wasAvailable === !!wrong) this.announce();
    this.fault = wrong;
  }

  protected override listen(signal: AbortSignal): void {
    const { element } = this;
    this.texels.picture = undefined;
    const changed = (): void => {
      if ((element as HTMLVideoElement).error) this.fault = fault('not-a-video');
      else if (this.fault === STALLED && hasPicture(element as HTMLVideoElement)) this.fault = undefined;
      this.arrival = undefined;
      this.changed();
      this.announce();
    };
    const follow = (): unknown =>
      (element as HTMLVideoElement).requestVideoFrameCallback?.(() => {
        if (signal.aborted) return;
        this.changed();
        follow();
      });
    follow();
    // Capturing, so that it comes before the listener that lets `ready` go on.
    for (const type of MEDIA_EVENTS) element.addEventListener(type, changed, { signal, capture: true });
    if (element instanceof HTMLVideoElement) this.startVideo(element, signal);
  }

  private startVideo(video: HTMLVideoElement, signal: AbortSignal): void {
    // iOS loads nothing unasked. A video that is loading or playing is left alone, since this would start it over.
    const isIdle = video.networkState === video.NETWORK_IDLE && video.paused && !video.readyState;
    if (isIdle && isFetching(video) && !video.srcObject) video.load();
    watchForStall(video, signal, () => {
      if (this.fault || video.seeking || video.srcObject || !isFetching(video)) return;
      this.fault = STALLED;
      this.announce();
    });
  }

  /** Makes `ready` wait, once, for each load or seek of the element. */
  protected override sync(_driver: SceneDriver): void {
    const { element } = this;
    const busy =
      element instanceof HTMLVideoElement
        ? isFetching(element)
        : (element as HTMLImageElement).complete === false;
    const first = this.fresh;
    this.fresh = false;
    if (!busy && !first) this.arrival = undefined;
    else if (!this.arrival) {
      const loaded = busy ? heard(element, 'load', 'loadeddata', 'seeked', 'error') : undefined;
      this.arrival = Promise.all([
        loaded,
        element instanceof HTMLVideoElement && presented(element, loaded),
      ]).then(() => this.changed());
      for (const texture of this.users.keys()) texture.owner.wait(this.arrival);
    }
  }

  private changed(): void {
    this.source.version++;
    this.redraw();
  }

  /** Zeros while there is no picture. A video that seeks keeps its last one. */
  private get size(): number[] {
    const { element } = this;
    if (element instanceof HTMLImageElement) return [element.naturalWidth, element.naturalHeight];
    if (!(element instanceof HTMLVideoElement)) return [element.width, element.height];
    return hasPicture(element) || element.seeking ? [element.videoWidth, element.videoHeight] : [0, 0];
  }
}
