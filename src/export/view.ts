import { subjects } from '../elements/subjects.js';
import type { Viewport } from '../elements/viewport.js';
import type { RenderView } from '../render/frame.js';
import type { CameraState } from '../scene/camera.js';
import { unlessAborted } from './abort.js';
import type { PictureSize } from './size.js';

/** All the frames of a video have one size, and so one framing. */
const framings = new WeakMap<PictureSize, CameraState['framed']>();

/**
 * The framing that another shape needs is kept apart from the one on the page. Made anew, either would jump to wherever
 * the content has moved since.
 */
function withViewNow<T>(viewport: Viewport, size: PictureSize, use: (view: RenderView) => T): T {
  const { element, driver, cameraState, box } = viewport;
  if (!driver || viewport.halted)
    throw new Error(`<${element.localName}> cannot be drawn now. Its problems say why.`);
  const { aspect, ...pixels } = size;
  const viewNow = (): RenderView => viewport.renderView(pixels, aspect);
  driver.sync();
  if (aspect === box.width / box.height) return use(viewNow());

  const onPage = cameraState.framed;
  cameraState.framed = framings.get(size);
  try {
    subjects.visibility?.frameCrowd(viewport, viewNow());
    return use(viewNow());
  } finally {
    framings.set(size, cameraState.framed);
    cameraState.framed = onPage;
  }
}

/**
 * Gives `use` what a scene or view shows at this moment, at another size. It runs again if drawing has started a load:
 * a model whose images had been freed is first drawn with small copies.
 */
export async function withView<T>(
  viewport: Viewport,
  size: PictureSize,
  signal: AbortSignal | undefined,
  use: (view: RenderView) => T,
): Promise<Awaited<T>> {
  const { element } = viewport;
  for (;;) {
    const result = withViewNow(viewport, size, use);
    if (!element.owner.pending.size) return await result;
    await unlessAborted(element.ready, signal);
  }
}
