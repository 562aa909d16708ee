// Where the cases put their meshes. These functions also run in the pages, so they use nothing outside themselves.

/** A place in a 4:3 grid in the xy plane, 1.5 apart. */
export function cell(index, count) {
  const columns = Math.ceil(Math.sqrt((count * 4) / 3));
  return [
    ((index % columns) - (columns - 1) / 2) * 1.5,
    (Math.floor(index / columns) - (count / columns - 1) / 2) * 1.5,
    0,
  ];
}

/** The same places, as a formula of `i`. */
export function cellFormula(count) {
  const columns = Math.ceil(Math.sqrt((count * 4) / 3));
  return `(mod(i,${columns})-${(columns - 1) / 2})*1.5 (floor(i/${columns})-${(count / columns - 1) / 2})*1.5 0`;
}

/** Fills a list with a triangle in each place, whose tip sways with the time. */
export function flutter(vertices, t) {
  const count = vertices.length / 9;
  for (let k = 0; k < count; k++) {
    const [x, y] = cell(k, count);
    vertices.set([x - 0.5, y - 0.5, 0, x + 0.5, y - 0.5, 0, x, y + 0.5, Math.sin(t + k)], k * 9);
  }
  return vertices;
}

export function colorOf(index) {
  return `#${(((index * 2654435761) >>> 8) | 0x404040).toString(16)}`;
}

/** A place on a ring before the grid. */
export function lampAt(index, count) {
  return [Math.cos((index / count) * 6.283) * 9, Math.sin((index / count) * 6.283) * 7, 4];
}

/** A camera that sees the whole grid. */
export function eyeFor(count) {
  return [0, 0, Math.round(Math.sqrt(count * 0.75) * 1.95 + 3)];
}

export const LAYOUT_SOURCE = [cell, colorOf, eyeFor, flutter, lampAt].join('\n');
