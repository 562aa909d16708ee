import { nextTask } from '../assets/next-task.js';
import { fault } from '../problems/fault.js';
import type { Cell, Column, Table } from '../scene/table.js';
import { isMissing, readings, type Mark } from './numbers.js';

/** Digits, with or without a point that cannot be one of thousands. Nearly every number is written so. */
const PLAIN = /^-?(\d+|\d*\.(\d\d?|\d{4,})|0\.\d+)$/;
const UNIT = /^[-+−]?[\d.,\s]*\d\s*([\p{L}°][\p{L}°/²³]{0,5})$/u;
const ROWS_A_TASK = 50_000;

/** A column whose numbers are read, but for those such as 1,234 that depend on the mark. */
interface Draft {
  column: Column;
  doubtful: number[];
  /** The marks that its other cells prove. */
  marks: Set<Mark>;
}

/** `Body mass (g)` is `Body_mass_g`. */
const nameOf = (title: string): string =>
  title
    .normalize('NFKC')
    .replace(/[^\p{L}\p{M}\d]+/gu, '_')
    .replace(/^_|_$/g, '')
    .replace(/^\d/, '_$&');

/** An accent or a wide letter can be stored in two ways. Letter case counts, as in Co and CO, or Aa and aa. */
const spellingOf = (text: string): string =>
  text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC')).normalize();

function asCategories(column: Column): void {
  const { cells, values } = column;
  const categories: string[] = (column.categories = []);
  const places = new Map<string, number>();
  for (let row = 0; row < cells.length; row++) {
    const text = `${cells[row]}`;
    // Other signs of a missing number, such as "None" or "-", may well be categories.
    if (text && text !== 'NA' && !places.has(text)) {
      const spelling = spellingOf(text);
      const place = places.get(spelling) ?? categories.push(text) - 1;
      places.set(spelling, place).set(text, place);
    }
    values[row] = places.get(text) ?? NaN;
  }
}

/** Cells with the unit taken off, if all have the same one. */
function withoutUnit(cells: Cell[]): Cell[] {
  const isFilled = (cell: Cell): boolean => !isMissing(`${cell}`);
  const unit = UNIT.exec(`${cells.find(isFilled)}`)?.[1];
  return unit && cells.every((cell) => !isFilled(cell) || UNIT.exec(`${cell}`)?.[1] === unit)
    ? cells.map((cell) => (isFilled(cell) ? `${cell}`.slice(0, -unit.length).trim() : cell))
    : cells;
}

async function draft(title: string, cells: Cell[], lines: Table['lines']): Promise<Draft> {
  const values = new Float64Array(cells.length);
  const column: Column = { title, name: nameOf(title), cells, values };
  const doubtful: number[] = [];
  const marks = new Set<Mark>();
  let [numbers, texts, firstText] = [0, 0, 0];
  for (let row = 0; row < cells.length; row++) {
    if (row % ROWS_A_TASK === ROWS_A_TASK - 1) await nextTask();
    const cell = cells[row];
    values[row] = NaN;
    if (typeof cell === 'number' || PLAIN.test(cell)) {
      if (Number.isFinite(+cell)) values[row] = +cell;
      if (!marks.has('.') && typeof cell === 'string' && cell.includes('.')) marks.add('.');
      numbers++;
      continue;
    }
    const both = /[\d０-９]/.test(cell) ? readings(cell) : undefined;
    if (!both) {
      if (!isMissing(cell) && !texts++) firstText = row;
      continue;
    }
    numbers++;
    const mark = Number.isNaN(both['.']) ? ',' : Number.isNaN(both[',']) ? '.' : undefined;
    if (mark) marks.add(mark);
    if (!mark && both['.'] !== both[',']) doubtful.push(row);
    else values[row] = both[mark ?? '.'];
  }
  if (texts > numbers) {
    asCategories(column);
    return { column, doubtful: [], marks: new Set() };
  }
  if (texts) column.fault = fault('table-text', title, lines[firstText], `${cells[firstText]}`);
  return { column, doubtful, marks };
}

/** Reads the doubtful cells by the one mark that is known, or else blames the first. */
async function settle(
  { column, doubtful }: Draft,
  marks: Set<Mark>,
  usual: Mark | undefined,
  lines: Table['lines'],
): Promise<void> {
  const { cells, values, title } = column;
  for (const [k, row] of doubtful.entries()) {
    if (k % ROWS_A_TASK === ROWS_A_TASK - 1) await nextTask();
    const cell = cells[row] as string;
    const mark =
      marks.size === 1
        ? [...marks][0]
        : !marks.size && usual && cell.normalize('NFKC').includes(usual) && usual;
    if (!mark) return void (column.fault ??= fault('table-doubt', title, lines[row], cell));
    values[row] = readings(cell)![mark];
  }
}

/** Tells numbers from text. `usual` is the mark that such a source has, where nothing in it shows the other. */
export async function toTable(
  titles: string[],
  cellsOf: Cell[][],
  lines: Table['lines'],
  usual: Mark,
): Promise<Table> {
  const drafts: Draft[] = [];
  for (const [k, title] of titles.entries())
    if (nameOf(title)) drafts.push(await draft(title, withoutUnit(cellsOf[k]), lines));
  const ofTable = new Set(drafts.flatMap(({ marks }) => [...marks]));
  const columns = drafts.map(({ column }) => column);
  for (const each of drafts) {
    await settle(each, each.marks.size ? each.marks : ofTable, usual, lines);
    const { column } = each;
    if (columns.some((other) => other !== column && other.name === column.name))
      column.fault = fault('table-twins', column.name);
  }
  return { columns, lines };
}
