import type { Mark, Pin } from '../../elements/marks.js';
import type { Viewport } from '../../elements/viewport.js';
import type { RenderView } from '../../render/frame.js';
import { elementMarks } from './elements.js';
import { withLoadedImages } from './images.js';
import type { Measure } from './measure.js';
import { unplacedMarks } from './text.js';

/** Browsers lay out in about this many steps to a pixel. Anything finer is noise, which would vary with scrolling. */
const STEPS = 64;

const layerOf = ({ box }: Pin): number => parseInt(getComputedStyle(box).zIndex) || 0;

/** Measures from a place in the picture on the page, without any scaling by a slide show. */
function measureFrom({ canvas, box }: Viewport, [x, y]: number[]): Measure {
  const shown = canvas.getBoundingClientRect();
  const [across, down] = [shown.width / box.width, shown.height / box.height];
  return ({ left, top, width, height }) =>
    [
      (left - shown.left) / across - box.width / 2 - x,
      (top - shown.top) / down - box.height / 2 - y,
      width / across,
      height / down,
    ].map((length) => Math.round(length * STEPS) / STEPS);
}

/** All that the page would show over a view's picture. It is read at once; only images are waited for. */
export function marksOver(viewport: Viewport, view: RenderView): Promise<Mark[]> {
  const observers = [...viewport.observers];
  const [x, y] = [view.width, view.height].map((side) => side / view.pixelRatio / 2);
  const pins = observers.flatMap((observer) => observer.pins?.(view) ?? []);
  const pinned = pins
    .sort((a, b) => layerOf(a) - layerOf(b))
    .map(({ box, from, to, opacity }): Mark => ({
      kind: 'group',
      matrix: [1, 0, 0, 1, x + to[0], y + to[1]],
      opacity,
      marks: viewport.box.width ? elementMarks(box, measureFrom(viewport, from)) : unplacedMarks(box),
    }));
  return withLoadedImages([...observers.flatMap((observer) => observer.marks?.(view) ?? []), ...pinned]);
}
