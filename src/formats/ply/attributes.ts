import { nearOrigin } from '../../math/far.js';
import type { Column, Table } from './body.js';
import { FLOAT32, FLOAT64, INT8, UINT16 } from './header.js';

/** The names that exporters give to each attribute's parts. */
export const POSITION = ['x y z'];
export const NORMAL = ['nx ny nz', 'normal_x normal_y normal_z'];
export const UV = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t', 'tx ty'];
export const EDGE = ['vertex1 vertex2'];
export const SPLAT = ['f_dc_0 f_dc_1 f_dc_2'];
const COLOR = ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'];
const ALPHA = ['alpha', 'a', 'diffuse_alpha'];
export const CORNERS = ['vertex_indices', 'vertex_index'];
const PACKED_SPLAT = 'packed_position packed_color min_[xyzrgb] max_[xyzrgb]';

const names = [
  POSITION,
  NORMAL,
  UV,
  EDGE,
  SPLAT,
  PACKED_SPLAT,
  COLOR,
  ALPHA,
  CORNERS,
  'texcoord texnumber',
].flat();
export const WANTED = new RegExp(`^(${names.join(' ').replaceAll(' ', '|')})$`);

/** The constant term of a Gaussian splat's spherical harmonics. */
const HARMONIC_0 = 0.5 / Math.sqrt(Math.PI);

/** The single-number columns of the first spelling that the table has in full. */
export function findColumns(table: Table | undefined, spellings: string[]): Column[] | undefined {
  return spellings
    .map((spelling) => spelling.split(' ').map((name) => table?.columns.get(name)))
    .find((columns): columns is Column[] => columns.every((column) => column && !column.lengths));
}

export const interleave = (columns: Column[] | undefined): Float32Array | undefined =>
  columns && rowsOf(columns, Float32Array);

/** Positions that the file has more exactly than 32-bit floats may get an origin of their own. */
export const readPositions = (columns: Column[]): ReturnType<typeof nearOrigin> =>
  columns.every(({ values }) => values instanceof Float32Array)
    ? { positions: rowsOf(columns, Float32Array) }
    : nearOrigin(rowsOf(columns, Float64Array));

function rowsOf<Rows extends Float32Array | Float64Array>(
  columns: Column[],
  Type: new (length: number) => Rows,
): Rows {
  const size = columns.length;
  const rows = new Type(columns[0].values.length * size);
  columns.forEach(({ values }, part) => {
    for (let row = 0; row < values.length; row++) rows[row * size + part] = values[row];
  });
  return rows;
}

/** r g b a bytes for each row. */
export function readColors(table: Table): Uint8Array | undefined {
  const color = findColumns(table, COLOR);
  const splat = color ? undefined : findColumns(table, SPLAT);
  if (!color && !splat) return;
  const bytes = new Uint8ClampedArray(table.count * 4).fill(255);
  const write = (columns: Column[], first: number, scale: number, offset = 0) =>
    columns.forEach(({ values, type }, part) => {
      for (let row = 0; row < values.length; row++) {
        bytes[row * 4 + first + part] = (type === INT8 ? values[row] & 255 : values[row]) * scale + offset;
      }
    });
  if (color) {
    const alpha = findColumns(table, ALPHA);
    write(color, 0, 255 / fullScale(color));
    if (alpha) write(alpha, 3, 255 / fullScale(alpha));
  } else write(splat!, 0, 255 * HARMONIC_0, 127.5);
  return new Uint8Array(bytes.buffer);
}

/** The value that means full brightness. The type only hints at it: many files keep 0 to 255 in a wider one. */
function fullScale(columns: Column[]): number {
  const [{ type }] = columns;
  const exceeds = (limit: number) => columns.some(({ values }) => values.some((value) => value > limit));
  if (type === FLOAT32 || type === FLOAT64) return exceeds(2) ? 255 : 1;
  return type >= UINT16 && exceeds(255) ? 65535 : 255;
}
