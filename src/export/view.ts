import type { Viewport } from '../elements/viewport.js';
import type { RenderView } from '../render/frame.js';
import type { PictureSize } from './size.js';

/**
 * Gives `use` what a scene or view shows at this moment, at another size. The framing that another shape needs does
 * not outlast it: made anew, the one on the page would jump to wherever the content has moved since.
 */
export function withView<T>(viewport: Viewport, size: PictureSize, use: (view: RenderView) => T): T {
  const { element, driver, cameraState } = viewport;
  if (!driver || viewport.halted)
    throw new Error(`<${element.localName}> cannot be drawn now. Its problems say why.`);
  const { aspect, ...pixels } = size;
  driver.sync();
  const { framed } = cameraState;
  try {
    return use(viewport.renderView(pixels, aspect));
  } finally {
    if (framed && aspect !== viewport.box.width / viewport.box.height) cameraState.framed = framed;
  }
}

/** Whether the last picture is not the final one: a model whose images had been freed was drawn with small copies. */
export async function mustRepeat({ element }: Viewport): Promise<boolean> {
  if (!element.owner.pending.size) return false;
  await element.ready;
  return true;
}
