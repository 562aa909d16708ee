import { shownParent } from '../elements/dom.js';
import { pageColor } from '../elements/page-colors.js';
import type { GlViewer } from '../elements/viewer.js';

/** The colours behind a scene, from the bottom up. Its text was chosen to show on them. */
export function colorsBehind(viewer: GlViewer): string[] {
  const colors = [];
  for (let element: Element | undefined = viewer; element; element = shownParent(element))
    colors.unshift(getComputedStyle(element).backgroundColor);
  return ['#fff', pageColor(viewer, 'Canvas') ?? '#fff', ...colors];
}
