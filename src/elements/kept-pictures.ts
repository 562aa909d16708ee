import { presentGpu } from '../stage/context.js';
import { screens } from '../stage/loop.js';
import { allViewports } from './all-viewports.js';
import type { Viewport } from './viewport.js';

/** A page with no more scenes than this keeps all their pictures. */
const FEW = 12;
/** How many pixels (32 MB) of pictures that have left the screen are kept, for a reader who scrolls back. */
const KEPT_PIXELS = 2 ** 23;

const leftAt = new WeakMap<Viewport, number>();
let turn = 0;

/** Notes that a viewport was scrolled away, and frees the pictures of those that left longest ago. */
export function freeFarPictures(left: Viewport): void {
  leftAt.set(left, ++turn);
  // Without a context they could not be drawn again.
  if (screens.size <= FEW || !presentGpu()) return;
  const away = allViewports().filter(
    (viewport) => leftAt.has(viewport) && viewport.presenter.used && !viewport.visible,
  );
  let pixels = 0;
  for (const viewport of away.sort((a, b) => leftAt.get(b)! - leftAt.get(a)!)) {
    pixels += viewport.canvas.width * viewport.canvas.height;
    if (pixels <= KEPT_PIXELS || viewport.halted) continue;
    viewport.presenter.clear();
    viewport.invalidate();
  }
}
