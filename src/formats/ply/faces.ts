import { fault, type Fault } from '../../problems/fault.js';
import { List } from '../shared/list.js';
import { CORNERS } from './attributes.js';
import type { Table, Values } from './body.js';

/** Polygons of three or more corners. */
export interface Faces {
  corners: Uint32Array;
  sizes: Uint32Array;
  /** The table row that each came from. */
  rows: Uint32Array;
}

/** `value` as the number of a vertex, found in the given row of an element. */
export function vertexIndex(value: number, vertexCount: number, element: string, row: number): number {
  if (value >>> 0 !== value || value >= vertexCount)
    throw fault('ply-index', element, row + 1, value, vertexCount);
  return value;
}

function cornerLists({ columns }: Table): { values: Values; lengths: Uint32Array } {
  const column = CORNERS.map((name) => columns.get(name)).find((each) => each?.lengths);
  if (!column) throw fault('ply-missing', '"property list uchar int vertex_indices" for its faces');
  return { values: column.values, lengths: column.lengths! };
}

/** It uses up the table's lists of corners, whose memory it takes over. */
export function readFaces(table: Table, vertexCount: number, faults: Fault[]): Faces {
  const { values, lengths } = cornerLists(table);
  const corners = new Uint32Array(values.buffer, 0, values.length);
  const sizes = lengths;
  const rows = new Uint32Array(lengths.length);
  let [used, count] = [0, 0];
  for (let row = 0, at = 0; row < lengths.length; at += lengths[row++]) {
    const size = lengths[row];
    if (size < 3) continue;
    for (let i = 0; i < size; i++) corners[used++] = vertexIndex(values[at + i], vertexCount, 'face', row);
    sizes[count] = size;
    rows[count++] = row;
  }
  if (count < lengths.length) faults.push(fault('ply-short-faces', lengths.length - count));
  return {
    corners: corners.subarray(0, used),
    sizes: sizes.subarray(0, count),
    rows: rows.subarray(0, count),
  };
}

/** Triangle strips, in which -1 starts a new strip. */
export function readStrips(table: Table, vertexCount: number): Uint32Array {
  const { values, lengths } = cornerLists(table);
  const triangles = new List(Uint32Array);
  for (let row = 0, at = 0; row < lengths.length; at += lengths[row++]) {
    for (let i = at, run = 0; i < at + lengths[row]; i++) {
      if (values[i] === -1) run = 0;
      else {
        const vertex = vertexIndex(values[i], vertexCount, 'tristrips', row);
        const swap = run % 2;
        if (++run > 2) triangles.push3(values[i - 2 + swap], values[i - 1 - swap], vertex);
      }
    }
  }
  return triangles.copy();
}
