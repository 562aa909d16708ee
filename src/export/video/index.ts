import type { Owner } from '../../elements/owner.js';
import type { BlobOptions, Writer } from '../../elements/slots.js';
import type { Viewport } from '../../elements/viewport.js';
import { explainMissingChunk } from '../../problems/catalog/missing-chunk.js';
import { unlessAborted } from '../abort.js';
import { paintFrame } from '../paint.js';
import { sizeOf, type PictureSize } from '../size.js';
import { canRecord, CODECS, type VideoType } from './codecs.js';
import { Cover } from './cover.js';
import { Take, usualDuration } from './take.js';

const USUAL_FPS = 30;
const USUAL_QUALITY = 0.9;
const MAX_SECONDS = 600;
const MAX_FPS = 120;

interface Plan extends Pick<BlobOptions, 'onProgress'> {
  type: VideoType;
  size: PictureSize;
  fps: number;
  frames: number;
  quality: number;
}

/** The last video that was asked of each scene. A scene has one clock, so they take turns. */
const queues = new WeakMap<Owner, Promise<unknown>>();

/** Lets the page have its turn. The timer of `nextTask` would wait for a second or more in a hidden tab. */
const nextMessage = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

function planOf(viewport: Viewport, options: Parameters<Writer>[1]): Plan {
  const {
    duration = usualDuration(viewport.driver!),
    fps = USUAL_FPS,
    quality = USUAL_QUALITY,
    onProgress,
  } = options;
  if (!(duration > 0 && duration <= MAX_SECONDS))
    throw new RangeError(
      `A video's duration is in seconds, above 0 and up to ${MAX_SECONDS}, not ${duration}.`,
    );
  if (!(fps >= 1 && fps <= MAX_FPS))
    throw new RangeError(`A video's fps goes from 1 to ${MAX_FPS}, not ${fps}.`);
  if (!(quality >= 0 && quality <= 1))
    throw new RangeError(`A video's quality goes from 0 to 1, not ${quality}.`);
  const size = sizeOf(viewport, options);
  // Colour is stored for squares of two by two pixels.
  for (const side of ['width', 'height'] as const) size[side] += size[side] % 2;
  const frames = Math.max(1, Math.round(duration * fps));
  return { type: options.type as VideoType, size, fps: +fps, frames, quality: +quality, onProgress };
}

async function startEncoder(
  canvas: HTMLCanvasElement,
  { type, size, fps, quality }: Plan,
  signal: AbortSignal,
) {
  const { width, height } = size;
  const loading = import('./encoder.js').catch(({ message }: Error) =>
    Promise.reject(new Error(explainMissingChunk(message))),
  );
  const library = await unlessAborted(loading, signal);
  const settings = { quality: new library.Quality(quality) };
  const codecs = CODECS[type].map(([name]) => name);
  const codec = await library.getFirstEncodableVideoCodec(codecs, {
    ...settings,
    width,
    height,
    frameRate: fps,
  });
  if (!codec)
    throw new RangeError(`This browser cannot make "${type}" at ${width} × ${height}. Try another size.`);
  const output = new library.Output({
    format: type === 'video/mp4' ? new library.Mp4OutputFormat() : new library.WebMOutputFormat(),
    target: new library.BufferTarget(),
  });
  const source = new library.CanvasSource(canvas, { ...settings, codec });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  return { output, source };
}

async function record(viewport: Viewport, plan: Plan, outer?: AbortSignal): Promise<Blob> {
  const { type, size, fps, frames, onProgress } = plan;
  const { element: viewer, driver } = viewport;
  const stop = new AbortController();
  const { signal } = stop;
  const check = (): void => {
    signal.throwIfAborted();
    if (!driver || viewport.driver !== driver)
      throw new Error('The scene left the page while it was recorded.');
  };
  check();
  outer?.throwIfAborted();
  outer?.addEventListener('abort', () => stop.abort(outer.reason), { signal });
  const canvas = document.createElement('canvas');
  const take = new Take(viewport, driver!, frames / fps);
  const cover = new Cover(viewport, () => stop.abort());
  let encoder: Awaited<ReturnType<typeof startEncoder>> | undefined;
  try {
    const { output, source } = (encoder = await startEncoder(canvas, plan, signal));
    for (let frame = 0; frame < frames; frame++) {
      check();
      take.seek(frame / fps);
      // Videos in the scene have to seek too, and the page's scripts hear of the frame.
      await unlessAborted(viewer.ready, signal);
      check();
      // That may have given the camera another adjustment.
      take.seek(frame / fps);
      await paintFrame(viewport, canvas, size, { opaque: true, signal });
      await source.add(frame / fps, 1 / fps);
      cover.show((frame + 1) / frames);
      onProgress?.((frame + 1) / frames);
      await nextMessage();
    }
    check();
    await output.finalize();
    return new Blob([output.target.buffer!], { type });
  } finally {
    if (encoder?.output.state === 'started') encoder.output.cancel().catch(() => {});
    take.end();
    cover.remove();
    // This takes the listener off the caller's signal.
    stop.abort();
  }
}

/** WebM and MP4. Each frame is drawn for its own time, however long that takes. */
const video: Writer = async (viewport, options) => {
  const { owner } = viewport.element;
  const plan = planOf(viewport, options);
  if (!(await canRecord(plan.type)))
    throw new TypeError(
      `This browser cannot make "${plan.type}". ${isSecureContext ? 'Try the other type of video, or a newer browser.' : 'Video needs a page from https, localhost or disk.'}`,
    );
  const { signal } = options;
  const earlier = queues.get(owner) ?? Promise.resolve();
  const result = unlessAborted(earlier, signal).then(() => record(viewport, plan, signal));
  // The queue must not keep the file.
  queues.set(
    owner,
    Promise.allSettled([earlier, result]).then(() => {}),
  );
  return result;
};

export default video;
