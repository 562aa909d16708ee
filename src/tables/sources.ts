import { fault } from '../problems/fault.js';
import type { Cell, Table } from '../scene/table.js';
import { toTable } from './columns.js';
import { readDelimited } from './csv.js';
import { Grid } from './grid.js';
import { checkSize } from './limits.js';

/** A cell's words, without the marks of footnotes. */
function textOf(cell: HTMLTableCellElement): string {
  const copy = cell.cloneNode(true) as Element;
  for (const mark of copy.querySelectorAll('sup:is(.reference), sup > a, style, script')) mark.remove();
  for (const lineBreak of copy.querySelectorAll('br')) lineBreak.replaceWith(' ');
  return copy.textContent!.replace(/\s+/g, ' ');
}

/** A cell that spans rows stands in each. One that spans columns stands in the first, so a title is no row of headings. */
function rowsOf({ rows }: HTMLTableElement): string[][] {
  const all = Array.from(rows, (): string[] => []);
  [...rows].forEach((row, top) => {
    // A footer holds totals and notes.
    if (row.parentElement!.localName === 'tfoot') return;
    let left = 0;
    for (const cell of row.cells) {
      while (left in all[top]) left++;
      checkSize(rows.length, left + cell.colSpan);
      const text = cell.childElementCount ? textOf(cell) : cell.textContent!.replace(/\s+/g, ' ');
      for (const spanned of all.slice(top, top + (cell.rowSpan || 1)))
        for (let k = 0; k < cell.colSpan; k++) spanned[left + k] = k ? '' : text;
    }
  });
  return all.map((row) => Array.from(row, (cell) => cell ?? ''));
}

/** Tabs that indent the markup are no delimiters. */
function unindented(text: string): string {
  const least = (text.match(/^[ \t]*(?=\S)/gm) ?? []).reduce(
    (most, { length }) => Math.min(most, length),
    99,
  );
  return text.replace(new RegExp(`^[ \\t]{${least}}`, 'gm'), '');
}

/** Editors give the id to a wrapper, such as the `<figure>` around a table. */
export async function readElement(holder: HTMLElement): Promise<Table> {
  const table = holder instanceof HTMLTableElement ? holder : holder.querySelector('table');
  if (!table)
    return readDelimited(
      unindented(holder instanceof HTMLTextAreaElement ? holder.value : holder.textContent!),
    );
  const grid = new Grid();
  grid.add(rowsOf(table));
  return grid.finish('.');
}

const cellOf = (value: unknown): Cell =>
  typeof value === 'string'
    ? value.trim()
    : typeof value === 'number' ||
        typeof value === 'bigint' ||
        typeof value === 'boolean' ||
        value instanceof Date
      ? Number(value)
      : `${value ?? ''}`;

/** A copy of a column, which the script may go on changing. */
function cellsOf(column: ArrayLike<unknown>): Cell[] {
  const cells: Cell[] = [];
  for (let row = 0; row < column.length; row++) cells.push(cellOf(column[row]));
  return cells;
}

/** Reads an array of objects, or an object of arrays. */
export async function readObject(data: object): Promise<Table> {
  const isRows = Array.isArray(data);
  const lists: unknown[] = isRows ? data : Object.values(data);
  const isList = (each: unknown): boolean => Array.isArray(each) || ArrayBuffer.isView(each);
  if (!lists.every((each) => (isRows ? each && typeof each === 'object' && !isList(each) : isList(each))))
    throw fault('table-shape');
  const lengths = isRows ? [data.length] : (lists as unknown[][]).map(({ length }) => length);
  const count = lengths[0] ?? 0;
  if (lengths.some((length) => length !== count)) throw fault('table-shape');
  checkSize(count, 1);
  const keys = new Set<string>();
  for (const each of isRows ? data : [data]) for (const key in each) keys.add(key);
  checkSize(count, keys.size);
  const cells = [...keys].map((key) =>
    isRows ? data.map((row) => cellOf(row[key])) : cellsOf(Reflect.get(data, key) as ArrayLike<unknown>),
  );
  return toTable(
    [...keys],
    cells,
    new Uint32Array(count).map((_, k) => k + 1),
    '.',
  );
}
