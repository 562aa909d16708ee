import type { PathMark } from '../../elements/marks.js';
import { inset, isClear, lengthOf, shadowsOf, SIDES, sidesOf } from './measure.js';

const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
/** In line widths. */
const DASHES: Record<string, number[]> = { dashed: [3, 2], dotted: [1, 1] };

/** Path data from a template, with its numbers cut short. */
export const path = (parts: TemplateStringsArray, ...numbers: number[]): string =>
  parts.reduce((text, part, k) => text + +numbers[k - 1].toFixed(2) + part);

export const rectangle = ([x, y, width, height]: number[]): string =>
  path`M${x} ${y}h${width}v${height}h${-width}z`;

/** The outline of a box with a style's round corners, moved out by `grown`. */
export function outline(box: number[], style: CSSStyleDeclaration, grown = 0): string {
  const asked = CORNERS.map((corner) => {
    const [across, down = across] = style.getPropertyValue(`border-${corner}-radius`).split(' ');
    return [lengthOf(across, box[2]), lengthOf(down, box[3])];
  });
  const outer = inset(box, [-grown, -grown, -grown, -grown]);
  if (!asked.flat().some(Boolean)) return rectangle(outer);
  // Radii that do not fit all shrink alike.
  const room = asked.map((radii, k) => box[2 + (k % 2)] / (radii[k % 2] + asked[(k + 1) % 4][k % 2]) || 1);
  const fit = Math.min(1, ...room);
  const [a, b, c, d] = asked.map((radii) => radii.map((r) => r && Math.max(0, r * fit + grown)));
  const [left, top] = outer;
  const [right, bottom] = [left + outer[2], top + outer[3]];
  const arc = ([rx, ry]: number[], x: number, y: number): string => path`A${rx} ${ry} 0 0 1 ${x} ${y}`;
  return [
    path`M${left} ${top + a[1]}` + arc(a, left + a[0], top),
    path`H${right - b[0]}` + arc(b, right, top + b[1]),
    path`V${bottom - c[1]}` + arc(c, right - c[0], bottom),
    path`H${left + d[0]}` + arc(d, left, bottom - d[1]),
    'z',
  ].join('');
}

function borderMarks(box: number[], style: CSSStyleDeclaration): PathMark[] {
  const widths = sidesOf(style, 'border-*-width');
  const sides = SIDES.map((side, k) => ({
    width: widths[k],
    color: style.getPropertyValue(`border-${side}-color`),
    dashes: DASHES[style.getPropertyValue(`border-${side}-style`)]?.map((length) => length * widths[k]),
  }));
  if (sides.every(({ width, color }) => width === widths[0] && color === sides[0].color))
    return widths[0] ? [{ kind: 'path', path: outline(box, style, -widths[0] / 2), ...sides[0] }] : [];
  const [x, y, wide, high] = box;
  const lines = [
    path`M${x} ${y + widths[0] / 2}h${wide}`,
    path`M${x + wide - widths[1] / 2} ${y}v${high}`,
    path`M${x} ${y + high - widths[2] / 2}h${wide}`,
    path`M${x + widths[3] / 2} ${y}v${high}`,
  ];
  return sides.flatMap((side, k) => (side.width ? { kind: 'path', path: lines[k], ...side } : []));
}

/** The rings, background and border of a box. Shadows that are blurred or moved are left out. */
export function boxMarks(box: number[], style: CSSStyleDeclaration): PathMark[] {
  if (!box[2] || !box[3]) return [];
  const shape = outline(box, style);
  const rings = shadowsOf(style.boxShadow)
    .filter(({ lengths: [x, y, blur, spread], isInset }) => !x && !y && !blur && spread > 0 && !isInset)
    .map(({ color, lengths }): PathMark => ({
      kind: 'path',
      path: outline(box, style, lengths[3]) + shape,
      color,
    }));
  const background: PathMark = { kind: 'path', path: shape, color: style.backgroundColor };
  return [...rings.reverse(), background, ...borderMarks(box, style)].filter(({ color }) => !isClear(color));
}
