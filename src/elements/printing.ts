import { hasPoster } from './fallback.js';
import type { Viewport } from './viewport.js';

/** Printing waits for nothing, so a scene whose files have not come prints its poster or `alt`. */
export function prepareForPrint(viewports: Viewport[]): void {
  // Drawing a scene starts work of its own, which its views must not take for a download.
  const waiting = viewports.map(({ driver }) => driver?.owner.pending.size);
  viewports.forEach((viewport, k) => {
    if (viewport.started || !waiting[k]) return viewport.drawNow(true);
    if (hasPoster(viewport)) return;
    const alt = viewport.addPart('div', 'alt');
    alt.textContent = viewport.alt;
    addEventListener('afterprint', () => alt.remove(), { once: true });
  });
}
