import { drawingContext } from '../assets/drawing-context.js';
import { hasTransparency } from '../assets/images.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Gpu } from '../gl/gpu.js';
import { fault } from '../problems/fault.js';
import { maxTextureSize } from '../stage/loop.js';
import { Feed } from './feed.js';
import { animatedType } from './image-kind.js';
import { uploadPicture } from './upload.js';

/** Browsers show a frame that asks for 10 ms or less for a tenth of a second. In microseconds. */
const [TOO_SHORT, USUAL_DURATION] = [10_000, 100_000];

/** An animated image. It plays on its scene's clock, so `paused`, `time` and `speed` apply to it. */
export class AnimationFeed extends Feed {
  readonly available = true;
  /** When each frame ends, in microseconds. */
  private readonly ends: number[] = [];
  private context!: CanvasRenderingContext2D;
  private index = 0;
  private decoding?: Promise<void>;
  /** Firefox hands out one frame again and again, which must then stay open. */
  private ownsFrames = true;

  constructor(private readonly decoder: ImageDecoder) {
    super();
  }

  /** Goes through the frames once, for their times and their holes, and keeps none. A damaged one ends the image. */
  async measure(): Promise<boolean> {
    const { decoder, ends, source } = this;
    const [first, again] = [await decoder.decode(), await decoder.decode()];
    this.ownsFrames = first.image !== again.image;
    if (this.ownsFrames) for (const { image } of [first, again]) image.close();
    source.transparent = false;
    for (let index = 0; index < decoder.tracks.selectedTrack!.frameCount; index++) {
      const duration = await this.paint(index);
      if (duration === undefined) break;
      ends.push((ends.at(-1) ?? 0) + (duration > TOO_SHORT ? duration : USUAL_DURATION));
      source.transparent ||= hasTransparency(this.context.canvas);
    }
    await this.paint(0);
    return ends.length > 1;
  }

  protected update(gpu: Gpu): void {
    const { texels, source, context } = this;
    texels.size = context.canvas;
    texels.picture = uploadPicture(gpu, source, context.canvas);
  }

  protected override sync(driver: SceneDriver): void {
    const { rate, time } = driver.playback.clock;
    const index = this.indexAt(Math.round(time * 1e6));
    if (index !== this.index && !this.decoding) {
      this.index = index;
      this.decoding = this.paint(index).then(() => {
        this.decoding = undefined;
        this.redraw();
      });
    }
    // While it plays there is always another frame to wait for.
    if (this.decoding && !rate) driver.owner.wait(this.decoding);
  }

  /** An image that plays a set number of times stays on its last frame. */
  private indexAt(time: number): number {
    const { ends, decoder } = this;
    const length = ends.at(-1)!;
    const round = Math.floor(time / length);
    if (round > (decoder.tracks.selectedTrack?.repetitionCount ?? Infinity)) return ends.length - 1;
    return ends.findIndex((end) => end > time - round * length);
  }

  /** Puts a frame on the canvas, and gives its duration. */
  private async paint(frameIndex: number): Promise<number | undefined> {
    const { image } = (await this.decoder.decode({ frameIndex }).catch(() => undefined)) ?? {};
    if (!image) return;
    const { displayWidth: width, displayHeight: height, duration } = image;
    this.context ??= drawingContext(Math.min(width, maxTextureSize()), Math.min(height, maxTextureSize()));
    const { context, source } = this;
    context.globalCompositeOperation = 'copy';
    context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
    if (this.ownsFrames) image.close();
    Object.assign(source, { width, height }).version++;
    return duration ?? 0;
  }
}

/** The animation in a file, if it has one. It rejects with a fault where the browser cannot play it. */
export async function loadAnimation(
  file: Blob,
  asStored: boolean,
  signal: AbortSignal,
): Promise<AnimationFeed | undefined> {
  const data = new Uint8Array(await file.arrayBuffer());
  const type = animatedType(data);
  if (!type) return;
  if (!self.ImageDecoder || !(await ImageDecoder.isTypeSupported(type)))
    throw fault('first-frame-only', isSecureContext);
  signal.throwIfAborted();
  const decoder = new ImageDecoder({
    type,
    data,
    preferAnimation: true,
    colorSpaceConversion: asStored ? 'none' : 'default',
  });
  signal.addEventListener('abort', () => decoder.close());
  const feed = new AnimationFeed(decoder);
  const plays = await Promise.all([decoder.tracks.ready, decoder.completed])
    .then(() => feed.measure())
    .catch(() => false);
  if (plays) return feed;
  decoder.close();
}
