import { primitiveCount } from '../../geometry/geometry.js';
import { clamp } from '../../math/vectors.js';
import type { RenderView } from '../../render/frame.js';
import { drawView } from '../raster.js';
import { isEdgePass } from './edges.js';
import { Effort, ifFeasible } from './effort.js';
import { findCovers, strokesOf } from './hidden-lines.js';
import { survey, type Item } from './items.js';
import { linesMarkup } from './lines.js';
import { imageMarkup } from './marks.js';
import { Lattice } from './outline.js';
import { segmentsOf } from './segments.js';
import { surfacesMarkup } from './surfaces.js';
import { hex, short, tag, type Definitions } from './xml.js';

/** The most triangles and points that are gone through: to draw them, and to see what lines they hide. */
const MAX_DRAWN = 1e6;
const MAX_HIDING = 3e6;
const MAX_SEGMENTS = 200_000;
const MAX_LINE_EFFORT = 3e7;
/** Steps of the lattice for each pixel of the file's size. */
const PRECISION = 10;

const primitivesIn = (items: Item[]): number =>
  items.reduce((sum, { batch }) => sum + batch.count * primitiveCount(batch.geometry), 0);

/** The lines that can be vectors, and their markup. */
function traceLines(lines: Item[], solids: Item[], lattice: Lattice, hairline: number) {
  const room = new Effort(MAX_SEGMENTS);
  const segments = lines.flatMap((item) => segmentsOf(item, hairline, room));
  const doubtful = findCovers(segments, segments.length ? solids : [], new Effort(MAX_LINE_EFFORT));
  const strokes = segments.flatMap((segment) => (doubtful.has(segment.copy.item) ? [] : strokesOf(segment)));
  return { items: lines.filter((item) => !doubtful.has(item)), markup: linesMarkup(strokes, lattice) };
}

/** The view without some items, as an embedded picture. */
function pictureMarkup(view: RenderView, size: number[], traced: Set<Item>, left: Item[]): string {
  const subjects = { ...view.subjects };
  if (!left.some(({ pass }) => isEdgePass(pass))) delete subjects.edges;
  const batches = new Set([...traced].map(({ batch }) => batch));
  const image = Object.assign(document.createElement('canvas'), { width: view.width, height: view.height });
  drawView(
    { ...view, subjects, filter: (batch, pass) => !!pass.depthOnly || !batches.has(batch) },
    image.getContext('2d')!,
  );
  return imageMarkup(
    { image, box: [0, 0, ...size] },
    view.viewNode.isCoarse ? 'image-rendering:pixelated' : undefined,
  );
}

/** All that the GPU would draw of a view, in CSS pixels: as vectors where it can be, over a picture of the rest. */
export function figureMarkup(view: RenderView, size: number[], definitions: Definitions): string {
  const { items, background, isTraceable } = survey(view, size);
  const lattice = new Lattice(PRECISION * clamp(Math.round(view.pixelRatio), 1, 4), size[1]);
  const solids = items.filter(({ topology }) => topology !== 'lines');
  const plainLines = items.filter(({ topology, isPlain }) => topology === 'lines' && isPlain);

  const lines =
    isTraceable && primitivesIn(solids) <= MAX_HIDING
      ? ifFeasible(() => traceLines(plainLines, solids, lattice, 1 / view.pixelRatio))
      : undefined;
  // Surfaces are painted over the picture, so they can be vectors only if none of them, and no line, is left in it.
  const areSolidsAlone = lines?.items.length === items.length - solids.length;
  const surfaces =
    areSolidsAlone && solids.every(({ isPlain }) => isPlain) && primitivesIn(solids) <= MAX_DRAWN
      ? ifFeasible(() => surfacesMarkup(solids, lattice, definitions))
      : undefined;

  const traced = new Set([...(lines?.items ?? []), ...(surfaces === undefined ? [] : solids)]);
  const left = items.filter((item) => !traced.has(item));
  const vectors = [surfaces, lines?.markup].filter(Boolean).join('\n');
  const [width, height] = size;
  const behind =
    !background || !isTraceable || left.length
      ? pictureMarkup(view, size, traced, left)
      : background[3] > 0 &&
        tag('rect', {
          width,
          height,
          fill: hex(background),
          'fill-opacity': background[3] < 255 && background[3] / 255,
        });
  const transform = `scale(${short(1 / lattice.scale, 8)})`;
  return [behind, vectors && tag('g', { transform, 'stroke-linejoin': 'round' }, vectors)]
    .filter(Boolean)
    .join('\n');
}
