import { depthPast, orderOf, split } from './depth-order.js';
import type { Effort } from './effort.js';
import { isOpaque, SPECK, type Face } from './faces.js';
import { Grid } from './grid.js';
import { areaOf, difference, isOutside, middleOf, overlap, valueAt } from './polygons.js';

/** A face that falls into more pieces than this, as its covers are taken off it, is kept. */
const MAX_PIECES = 48;
/** What a new face will cost later on. Counting it now gives up on a hopeless tangle early. */
const EFFORT_OF_A_PIECE = 400;

function isHidden(face: Face, covers: Grid<Face>, effort: Effort): boolean {
  const middle = middleOf(face.points);
  const coversMiddle = (cover: Face): boolean =>
    cover !== face &&
    !isOutside(middle, cover.points, -1e-6) &&
    (cover.source.copy.rank > 0 ||
      valueAt(depthPast(cover, face), middle[0], middle[1]) <= face.source.slack);
  if (!covers.near([...middle, ...middle]).some(coversMiddle)) return false;
  let pieces = [face.points];
  for (const cover of covers.near(face.extent)) {
    effort.spend(pieces.length);
    if (!pieces.some((piece) => overlap(piece, cover.points)) || orderOf(cover, face) !== 'before') continue;
    pieces = pieces.flatMap((piece) =>
      overlap(piece, cover.points)
        ? difference(piece, cover.points).filter((rest) => areaOf(rest) > SPECK)
        : [piece],
    );
    if (!pieces.length || pieces.length > MAX_PIECES) break;
  }
  return !pieces.length;
}

function withoutHidden(faces: Face[], effort: Effort): Face[] {
  const covers = new Grid(faces.filter(isOpaque), effort);
  return faces.filter((face) => !isHidden(face, covers, effort));
}

/** Cuts faces along the lines where they pass through others. Of two, the smaller is cut, so that a floor stays whole. */
function withoutCrossings(faces: Face[], effort: Effort): Face[] {
  const ranked = faces
    .map((face) => ({ face, extent: face.extent, area: areaOf(face.points) }))
    .sort((a, b) => a.area - b.area)
    .map((each, place) => ({ ...each, place }));
  const grid = new Grid(ranked, effort);
  return ranked.flatMap(({ face, place }) => {
    let pieces = [face];
    for (const other of grid.near(face.extent)) {
      if (other.place <= place || orderOf(face, other.face) !== 'crossing') continue;
      effort.spend(pieces.length * 4);
      const line = depthPast(face, other.face);
      pieces = pieces.flatMap((piece) =>
        orderOf(piece, other.face) === 'crossing' ? split(piece, line) : piece,
      );
    }
    effort.spend((pieces.length - 1) * EFFORT_OF_A_PIECE);
    return pieces;
  });
}

/** The faces that show, cut so that none passes through another. */
export function visibleFaces(faces: Face[], effort: Effort): Face[] {
  const shown = withoutHidden(faces, effort);
  const pieces = withoutCrossings(shown, effort);
  return pieces.length > shown.length ? withoutHidden(pieces, effort) : pieces;
}
