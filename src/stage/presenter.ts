import type { Resource } from '../gl/gpu.js';
import type { RenderView } from '../render/frame.js';
import type { RenderQueue } from '../render/queue.js';

export interface PresentOptions {
  /** The picture is one of a motion. */
  transient?: boolean;
  /** The picture is needed at once, so the page stalls until its programs have linked. */
  urgent?: boolean;
}

/** Takes views to where they are seen. */
export interface Presenter {
  /** What its last picture used on the GPU, unless it has none. */
  readonly used?: Resource[];
  /** Set while the picture that was last asked for waits for its programs. Ask again once it has resolved. */
  readonly linking?: Promise<void>;
  /** Draws a view and shows it. Returns nothing, and leaves the last picture up, if it is `linking` or has no context. */
  present(view: RenderView, options: PresentOptions): RenderQueue | undefined;
  /** Takes the picture away, and frees its memory. */
  clear(): void;
}
