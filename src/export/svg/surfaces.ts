import { Palette } from './bands.js';
import { Effort } from './effort.js';
import { visitFaces, type Face } from './faces.js';
import { facetsOf } from './facets.js';
import { flatsOf, paintFor } from './flats.js';
import type { Item } from './items.js';
import { matchCorners } from './joints.js';
import { Outline, type Lattice } from './outline.js';
import { outlinesOf, SPREAD } from './sheet-outlines.js';
import { sheetsOf, type Sheet } from './sheets.js';
import { visibleFaces } from './visible-faces.js';
import { tag, type Definitions } from './xml.js';

const MAX_FACES = 150_000;
const MAX_EFFORT = 4e7;
/** Short of 1, a group is painted as a whole before its outline cuts it, and not shape by shape. */
const NEARLY_OPAQUE = 0.999;

/** A paint, and what it fills. */
type Fill = [paint: string, shape: Outline];

function sheetsFor(items: Item[], effort: Effort): Sheet[] {
  const room = new Effort(MAX_FACES);
  const faces: Face[] = [];
  visitFaces(items, (face) => {
    room.spend(1);
    faces.push(face);
  });
  const sheets = sheetsOf(visibleFaces(faces, effort), effort);
  const whole = new Set(faces);
  const isCut = (face: Face): boolean =>
    !whole.has(face) || (face.points.length > 6 && !!face.source.weights);
  matchCorners(
    sheets.flatMap((sheet) => sheet.faces),
    isCut,
    effort,
  );
  return sheets;
}

/** The fills of each sheet. */
function fillsOf(sheets: Sheet[], lattice: Lattice, definitions: Definitions, effort: Effort): Fill[][] {
  const faces = sheets.flatMap((sheet) => sheet.faces);
  const facets = new Map(faces.map((face) => [face, facetsOf(face, effort)]));
  const paints = new Map<Face, string>();
  for (const flat of flatsOf(faces)) {
    const paint = paintFor(
      flat.flatMap((face) => facets.get(face)!.flat()),
      lattice.scale,
      definitions,
    );
    if (paint) for (const face of flat) paints.set(face, paint);
  }
  const shaded = sheets.map((sheet) =>
    sheet.faces.flatMap((face) => (paints.has(face) ? [] : facets.get(face)!)),
  );
  const palette = new Palette(shaded.flat(), lattice);
  const bands = shaded.map((each) => palette.bandsOf(each));
  return sheets.map((sheet, k) => {
    const fills = new Map<string, Outline>();
    for (const face of sheet.faces) {
      const paint = paints.get(face);
      if (paint && !fills.has(paint)) fills.set(paint, new Outline(lattice));
      if (paint) fills.get(paint)!.add(face.points);
    }
    return [...fills, ...[...bands[k]].map(([band, shape]): Fill => [palette.colorOf(band), shape])];
  });
}

/**
 * Two shapes that meet along an edge each cover a part of its pixels, and the background shows through as a seam. So a
 * sheet is painted twice: first with strokes that close the gaps, and then exactly. Its outline cuts off the rest.
 */
function sheetMarkup(
  fills: Fill[],
  outline: string,
  alpha: number,
  scale: number,
  definitions: Definitions,
): string {
  if (!outline) return '';
  if (fills.length === 1)
    return tag('path', { fill: fills[0][0], 'fill-opacity': alpha < 1 && alpha, d: outline });
  const paths = fills.map(([paint, shape]) => {
    const d = shape.trace();
    return d && `\n<path fill="${paint}" stroke="${paint}" d="${d}"/>`;
  });
  const id = definitions.newId();
  return tag(
    'g',
    { 'clip-path': definitions.clip(outline), opacity: Math.min(alpha, NEARLY_OPAQUE) },
    tag('use', { 'xlink:href': `#${id}`, 'stroke-width': 2 * SPREAD * scale }) +
      tag('g', { id }, paths.join('')),
  );
}

/** The triangles and points of some items, in steps of the lattice. Throws `TooIntricate`. */
export function surfacesMarkup(items: Item[], lattice: Lattice, definitions: Definitions): string {
  const effort = new Effort(MAX_EFFORT);
  const sheets = sheetsFor(items, effort);
  const outlines = outlinesOf(sheets, lattice, effort);
  const markups = fillsOf(sheets, lattice, definitions, effort).map((fills, k) =>
    sheetMarkup(fills, outlines[k].trace(), sheets[k].alpha, lattice.scale, definitions),
  );
  return sheets.length ? tag('g', { 'stroke-width': 0 }, markups.join('\n')) : '';
}
