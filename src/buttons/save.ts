import { html } from '../elements/dom.js';
import type { Viewport } from '../elements/viewport.js';
import type { Action } from './action.js';

/** Safari may ask the reader first, and reads the file only then. */
const KEEP_MS = 60_000;

export const fileNameOf = ({ element }: Viewport): string => element.id || 'scene';

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(html('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export default {
  label: 'Save the picture',
  icon: 'M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14',
  press: async (viewport) => download(await viewport.element.toBlob(), `${fileNameOf(viewport)}.png`),
} satisfies Action;
