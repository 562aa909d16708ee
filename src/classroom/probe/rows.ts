import { formatNumber } from '../../widgets/format-number.js';
import type { Lighting, Term } from './lighting.js';
import { VECTOR_COLORS } from './marker.js';
import type { Row } from './table.js';

const VECTOR_CAPTIONS = new Map([
  ['n', 'normal'],
  ['l', 'to the light'],
  ['v', 'to the eye'],
  ['h', 'halfway'],
  ['r', 'reflected'],
]);

const colorRow = (name: string, caption: string, color: number[]): Row => ({
  name,
  caption,
  cells: color.slice(0, 3),
  decimals: 0,
  swatch: [...color.slice(0, 3), color[3] ?? 255].map((part) => part / 255),
});

export function spaceRows(
  [object, world, view, clip]: number[][],
  ndc: number[],
  { width, height }: { width: number; height: number },
  pixel?: number[],
): Row[] {
  const place = [((1 + ndc[0]) * width) / 2, ((1 - ndc[1]) * height) / 2];
  return [
    { name: 'space', headings: ['x', 'y', 'z', 'w'] },
    { name: 'object', cells: object },
    { name: 'world', caption: 'M · object', cells: world },
    { name: 'view', caption: 'V · world', cells: view },
    { name: 'clip', caption: 'P · view', cells: clip },
    { name: 'NDC', caption: 'clip ÷ w', cells: ndc },
    { name: 'pixel', caption: 'from top left', cells: place, decimals: 1 },
    ...(pixel ? [colorRow('colour', 'r g b', pixel)] : []),
  ];
}

const superscript = (value: number): string =>
  `${+value.toFixed(2)}`.replace(/./g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹˙⁻'['0123456789.-'.indexOf(sign)]);

/** An equation that holds for the listed vectors, and after an arrow the factor that is used, if that is another. */
function equationOf({ name, cosine, factor }: Term, { shading, shininess }: Lighting): string {
  if (cosine === undefined) return '';
  const product = name === 'diffuse' ? 'n·l' : shading === 'phong' ? 'r·v' : 'n·h';
  const isRaised = name === 'specular' && cosine > 0;
  const formula = isRaised ? `(${product})${superscript(shininess)}` : product;
  const [value, used] = [isRaised ? cosine ** shininess : cosine, factor!].map((part) =>
    formatNumber(part, 3),
  );
  return `${formula} = ${value}${used === value ? '' : ` → ${factor ? used : 0}`}`;
}

const termRow = (term: Term, lighting: Lighting): Row => ({
  name: term.light ? `${term.name} ${term.light}` : term.name,
  caption: equationOf(term, lighting),
  cells: term.color,
});

export function lightingRows(lighting: Lighting, pixel: number[], gamma: boolean): Row[] {
  const { vectors, terms, sum, color } = lighting;
  const sums = [
    ...terms.map((term) => termRow(term, lighting)),
    { name: 'sum', cells: sum, ruled: true },
    colorRow('colour', `${Math.max(...sum) > 1 ? 'up to 1, ' : ''}${gamma ? 'as sRGB, ' : ''}× 255`, color),
  ];
  return [
    { name: 'vector', headings: ['x', 'y', 'z'] },
    ...[...vectors].map(([name, cells]) => ({
      name,
      caption: VECTOR_CAPTIONS.get(name),
      cells,
      swatch: VECTOR_COLORS.get(name),
    })),
    { name: 'term', headings: ['r', 'g', 'b'] },
    ...(terms.length ? sums : []),
    colorRow('canvas', 'at the pixel', pixel),
  ];
}
