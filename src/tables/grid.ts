import { fault } from '../problems/fault.js';
import type { Table } from '../scene/table.js';
import { toTable } from './columns.js';
import { checkSize } from './limits.js';
import { isMissing, readings, type Mark } from './numbers.js';

/** How many rows from the top show a table's shape. */
export const SAMPLE_ROWS = 60;

const TOTAL = /^((grand )?totals?|sum|summe|gesamt|totale|合计|合計):?$/i;

/** The place after a row's last cell that holds anything. */
export const widthOf = (row: string[]): number => row.findLastIndex((cell) => cell.trim()) + 1;

/** R and pandas leave the first heading empty, so that cell always counts. */
const filledIn = (row: string[]): number => row.filter((cell, k) => !k || cell.trim()).length;

const isNumber = (cell: string): boolean => !!readings(cell.trim());

/** The headings are the first row that is as full as any. */
function findHeader(rows: string[][]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const widths = sample.map(widthOf);
  const often = (width: number): number => widths.filter((each) => each === width).length;
  const width = widths.filter((each) => each).sort((a, b) => often(b) - often(a) || b - a)[0];
  const isFull = (row: string[], k: number): boolean =>
    widths[k] >= width && filledIn(row) >= Math.min(width, Math.max(2, width / 2 + 0.5));
  const first = sample.findIndex(isFull);
  if (first < 0) return widths.indexOf(width);
  // Notes above an empty row may be as wide as a narrow table.
  const afterGap = sample.findIndex(
    (row, k) =>
      k > first && !widths[k - 1] && isFull(row, k) && !row.some(isNumber) && sample[k + 1]?.some(isNumber),
  );
  const hasDataAbove = afterGap - first > 8 || `${sample[afterGap]}` === `${sample[first]}`;
  return afterGap < 0 || hasDataAbove ? first : afterGap;
}

/** Gathers the rows of a sheet under its headings, a piece at a time. */
export class Grid {
  private titles?: string[];
  private cells: string[][] = [];
  private readonly lines: number[] = [];
  private line = 0;

  /** The first piece must hold the headings. */
  add(rows: string[][]): void {
    let start = 0;
    if (!this.titles) {
      start = findHeader(rows) + 1;
      if (!start) return void (this.line += rows.length);
      const header = rows[start - 1];
      this.titles = header.slice(0, widthOf(header)).map((title) => title.trim());
      checkSize(0, this.titles.length);
      if (this.titles.every((title) => !title || isNumber(title))) throw fault('table-headless');
      this.cells = this.titles.map(() => []);
    }
    const { titles, cells, lines } = this;
    for (let k = start; k < rows.length; k++) {
      const row = rows[k];
      const width = widthOf(row);
      // Files that were joined repeat their headings.
      if (!width || titles.every((title, at) => row[at]?.trim() === title)) continue;
      if (width > titles.length) throw fault('table-ragged', this.line + k + 1, width, titles.length);
      lines.push(this.line + k + 1);
      for (let at = 0; at < titles.length; at++) cells[at].push(row[at]?.trim() ?? '');
    }
    this.line += rows.length;
    checkSize(lines.length, titles.length);
  }

  finish(usual: Mark): Promise<Table> {
    const { titles, cells, lines } = this;
    if (!titles) throw fault('table-empty');
    // A note under the table, such as its source, stands alone in the first column.
    const isNote = (row: number): boolean =>
      cells.length > 1 && !isNumber(cells[0][row]) && cells.every((column, k) => !k || !column[row]);
    const isTotal = (row: number): boolean => TOTAL.test(cells[0][row]);
    while (lines.length && (isNote(lines.length - 1) || isTotal(lines.length - 1)))
      for (const list of [lines, ...cells]) list.pop();
    // A row of units may follow the headings.
    const hasUnits =
      !cells.some(([first = '']) => isNumber(first)) &&
      cells.some(([first = '', second = '']) => !isMissing(first) && isNumber(second));
    if (hasUnits) for (const list of [lines, ...cells]) list.shift();
    if (!lines.length) throw fault('table-empty');
    return toTable(titles, cells, lines, usual);
  }
}
