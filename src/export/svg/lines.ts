import { mix } from '../../math/vectors.js';
import type { Stroke } from './hidden-lines.js';
import type { Lattice } from './outline.js';
import { pathData, simplified } from './path-data.js';
import { hex, tag } from './xml.js';

/** Colours within one step, in 255ths, share a path. */
const COLOR_STEP = 8;
/** Which of two lines is on top shows only if their colours differ by more. */
const CONTRAST = 40;
/** Lines that pass through one cell of this many CSS pixels may overlap. */
const CELL = 2;
/** With round ends, a line that is more see-through would be darker where its pieces meet. */
const SOLID = 0.9;
/** A round end that is drawn back by this share of its radius covers as much as a square one. */
const CAP_SHARE = Math.PI / 4;

/** Strokes that become one path. */
interface Path {
  level: number;
  width: number;
  color: number[];
  strokes: Stroke[];
}

const contrast = (a: number[], b: number[]): number =>
  Math.max(...[0, 1, 2].map((k) => Math.abs(a[k] - b[k])));

function cellsOf({ ends: [from, to], width }: Stroke): number[] {
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / CELL) || 1;
  const cells = [];
  for (let k = 0; k <= steps; k++) {
    const [x, y] = mix(from, to, k / steps);
    for (let row = Math.floor((y - width / 2) / CELL); row * CELL < y + width / 2; row++)
      for (let column = Math.floor((x - width / 2) / CELL); column * CELL < x + width / 2; column++)
        cells.push(row * 2 ** 15 + column);
  }
  return cells;
}

/** Gathers strokes from far to near. One goes up a level only where it lies on a line of another colour. */
function pathsFor(strokes: Stroke[]): Path[] {
  // Which is on top matters least for a faint line, so those go first.
  const isSolid = ({ color }: Stroke): number => +(color[3] > SOLID);
  const paths = new Map<string, Path>();
  const onTop = new Map<number, Path>();
  for (const stroke of strokes.sort(
    (a, b) => a.rank - b.rank || isSolid(a) - isSolid(b) || b.depth - a.depth,
  )) {
    const { width, color } = stroke;
    const cells = cellsOf(stroke);
    let level = 0;
    for (const cell of cells) {
      const under = onTop.get(cell);
      if (under && under.level >= level) level = under.level + +(contrast(under.color, color) > CONTRAST);
    }
    const shades = color.map((part, k) => Math.round((k < 3 ? part : 255 * part) / COLOR_STEP));
    const key = `${level} ${width} ${shades}`;
    if (!paths.has(key)) paths.set(key, { level, width, color, strokes: [] });
    const path = paths.get(key)!;
    path.strokes.push(stroke);
    for (const cell of cells) onTop.set(cell, path);
  }
  return [...paths.values()].sort((a, b) => a.level - b.level);
}

/** The keys of a stroke's ends. One that goes behind something is drawn back for its round cap. */
function keysOf({ ends, areCut, width, color }: Stroke, lattice: Lattice): number[] {
  const length = Math.hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]);
  const back =
    color[3] > SOLID ? Math.min((CAP_SHARE * width) / 2 / length, areCut.every(Boolean) ? 0.5 : 1) : 0;
  return ends.map((end, k) => {
    const [x, y] = areCut[k] ? mix(end, ends[1 - k], back) : end;
    return lattice.keyOf(x, y);
  });
}

/** Joins pairs of keys into as few chains as come easily. */
function chainsOf(pairs: number[][]): number[][] {
  const links = new Map<number, number[]>();
  for (const [a, b] of pairs) {
    if (!links.get(a)?.push(b)) links.set(a, [b]);
    if (!links.get(b)?.push(a)) links.set(b, [a]);
  }
  const extend = (chain: number[]): number[] => {
    for (
      let key = chain.at(-1)!, next;
      (next = links.get(key)!.pop()) !== undefined;
      chain.push((key = next))
    ) {
      const back = links.get(next)!;
      back.splice(back.lastIndexOf(key), 1);
    }
    return chain;
  };
  const chains = [];
  for (const [start, ends] of links) while (ends.length) chains.push(extend(extend([start]).reverse()));
  return chains;
}

/** In steps of the lattice. */
export function linesMarkup(strokes: Stroke[], lattice: Lattice): string {
  const paths = pathsFor(strokes).map(({ width, color, strokes }) => {
    const chains = chainsOf(strokes.map((stroke) => keysOf(stroke, lattice)));
    return tag('path', {
      stroke: hex(color),
      'stroke-width': width * lattice.scale,
      'stroke-opacity': color[3] < 1 && color[3],
      'stroke-linecap': color[3] <= SOLID && 'butt',
      d: chains.map((chain) => pathData(simplified(chain.map((key) => lattice.pointOf(key))))).join(''),
    });
  });
  return paths.length ? tag('g', { fill: 'none', 'stroke-linecap': 'round' }, paths.join('\n')) : '';
}
