import type { Resource } from '../gl/gpu.js';
import type { RenderView } from '../render/frame.js';
import type { RenderQueue } from '../render/queue.js';

/** Takes views to where they are seen. */
export interface Presenter {
  /** What its last picture used on the GPU, unless it has none. */
  readonly used?: Resource[];
  /** Draws a view and shows it. A `transient` picture is one of a motion. Returns nothing if there is no context, or it was lost. */
  present(view: RenderView, transient?: boolean): RenderQueue | undefined;
  /** Takes the picture away, and frees its memory. */
  clear(): void;
}
