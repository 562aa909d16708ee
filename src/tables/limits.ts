import { fault } from '../problems/fault.js';

const MAX_ROWS = 1_000_000;
const MAX_COLUMNS = 1000;
const MAX_CELLS = 10_000_000;
const MAX_MEGABYTES = 100;

export function checkSize(rows: number, columns: number): void {
  if (rows > MAX_ROWS) throw fault('table-too-large', MAX_ROWS, 'rows');
  if (columns > MAX_COLUMNS) throw fault('table-too-large', MAX_COLUMNS, 'columns');
  if (rows * columns > MAX_CELLS) throw fault('table-too-large', MAX_CELLS, 'cells');
}

export function checkBytes(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw fault('table-too-large', MAX_MEGABYTES, 'MB');
}
