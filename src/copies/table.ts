import { hash } from '../math/hash.js';
import type { Copies } from '../scene/copies.js';
import type { Column, Table } from '../scene/table.js';
import { LANES, type Scope } from '../values/value.js';

/** The copies that one tag makes in each instance of the group around it. */
export interface Grid {
  /** How many numbers its `count` has. */
  axes: number;
  /** Those numbers: once, or for each of the group's instances. */
  sizes: Float64Array;
  names: string[];
  /** The rows, where the copies are those of `data`. */
  table?: Table;
}

const columnIn = (grid: Grid | undefined, name: string): Column | undefined =>
  grid?.table?.columns.find((column) => column.name === name);

const gives = (grid: Grid, name: string): boolean => grid.names.includes(name) || !!columnIn(grid, name);

/** A name's value in one row of a table. */
type Reader = (row: number) => number;

const rows = new Int32Array(LANES);

const isSame = (a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean =>
  a.length === b.length && Array.prototype.every.call(a, (each, k) => each === b[k]);

/** How many copies lie between two whose index along an axis differs by 1. With the axis -1, that is all of them. */
export function strideOf({ axes, sizes }: Grid, outer: number, axis = -1): number {
  const first = sizes.length > axes ? outer * axes : 0;
  let stride = 1;
  for (let k = axis + 1; k < axes; k++) stride *= sizes[first + k];
  return stride;
}

/** A row for each instance of a node. It never changes, so what is made from it holds while it is the node's. */
export class CopyTable implements Copies {
  private constructor(
    /** The table of the group around the node. */
    readonly around: CopyTable | undefined,
    /** Missing where the node has no copies of its own. */
    readonly grid: Grid | undefined,
    readonly outer: Int32Array,
    /** For each row, which of its own copies it is. */
    readonly own: Int32Array,
  ) {}

  /** The first `count` copies, with the last index changing fastest. */
  static of(around: CopyTable | undefined, grid: Grid | undefined, count: number): CopyTable {
    const table = new CopyTable(around, grid, new Int32Array(count), new Int32Array(count));
    for (let outer = 0, row = 0; row < count; outer++)
      for (let own = 0, end = grid ? strideOf(grid, outer) : 1; own < end && row < count; own++, row++) {
        table.outer[row] = outer;
        table.own[row] = own;
      }
    return table;
  }

  get count(): number {
    return this.own.length;
  }

  get n(): number {
    return this.valueAt('n', 0);
  }

  /** The table of some of its rows. */
  only(kept: Int32Array): CopyTable {
    const { around, grid, outer, own } = this;
    if (kept.length === own.length) return this;
    return new CopyTable(
      around,
      grid,
      kept.map((row) => outer[row]),
      kept.map((row) => own[row]),
    );
  }

  /** Whether it is made of these. */
  isOf(around: CopyTable | undefined, grid: Grid | undefined): boolean {
    const own = this.grid;
    if (around !== this.around || !own || !grid) return around === this.around && own === grid;
    return (
      own.table === grid.table &&
      own.axes === grid.axes &&
      isSame(own.sizes, grid.sizes) &&
      isSame(own.names, grid.names)
    );
  }

  equals(other: CopyTable): boolean {
    return (
      this === other ||
      (this.isOf(other.around, other.grid) && isSame(this.own, other.own) && isSame(this.outer, other.outer))
    );
  }

  valueAt(name: string, instance: number): number {
    const [depth, read] = this.find(name);
    return read(this.rowAbove(instance, depth));
  }

  write(name: string, { first, step, lanes }: Scope, out: Float64Array, at: number): void {
    const [depth, read] = this.find(name);
    for (let lane = 0; lane < lanes; lane++) rows[lane] = first + lane * step;
    for (const { outer } of this.levels().slice(0, depth))
      for (let lane = 0; lane < lanes; lane++) rows[lane] = outer[rows[lane]];
    for (let lane = 0; lane < lanes; lane++) out[at + lane] = read(rows[lane]);
  }

  columnOf(name: string): Column | undefined {
    const grid = this.levels().find((level) => level.grid && gives(level.grid, name))?.grid;
    return grid?.names.includes(name) ? undefined : columnIn(grid, name);
  }

  /** The nearest table of `data`, or the nearest with this column. */
  tableOf(column?: string): Table | undefined {
    return this.levelOfData(column)?.grid!.table;
  }

  /** For each instance, its row in the table that has this column. */
  rowsOf(column: string): (instance: number) => number {
    const level = this.levelOfData(column)!;
    const depth = this.levels().indexOf(level);
    return (instance) => level.own[this.rowAbove(instance, depth)];
  }

  private levelOfData(column?: string): CopyTable | undefined {
    return this.levels().find(({ grid }) => (column ? columnIn(grid, column) : grid?.table));
  }

  private rowAbove(row: number, depth: number): number {
    return depth ? this.around!.rowAbove(this.outer[row] ?? 0, depth - 1) : row;
  }

  /** Itself and the tables around it, from the inside out. */
  private levels(): CopyTable[] {
    const levels: CopyTable[] = [this];
    for (let { around } = levels[0]; around; around = around.around) levels.push(around);
    return levels;
  }

  /** How many levels out a name is given, and its values there. */
  private find(name: string): [depth: number, Reader] {
    if (!name) return [0, (row) => this.keyOf(row) ?? 0];
    const levels = this.levels();
    const isBuiltIn = name === 'i' || name === 'n';
    // An index called i or n stays so inside the tags that have names for their own.
    let depth = levels.findIndex(
      ({ grid }) => grid && (gives(grid, name) || (isBuiltIn && !grid.names.length)),
    );
    if (depth < 0 || !gives(levels[depth].grid!, name)) depth = levels.findIndex(({ grid }) => grid);
    return depth < 0 ? [0, () => +(name === 'n')] : [depth, levels[depth].reader(name)];
  }

  /** An empty table reads as its first copy would, for the instruments that show a tag whether it is visible or not. */
  private reader(name: string): Reader {
    const { outer, own } = this;
    const grid = this.grid!;
    const axis = grid.names.indexOf(name);
    if (!this.count) return () => (axis < 0 && name === 'n' ? strideOf(grid, 0) || 1 : 0);
    const column = axis < 0 && columnIn(grid, name);
    if (column) return (row) => column.values[own[row]];
    if (axis < 0) return name === 'n' ? (row) => strideOf(grid, outer[row]) : (row) => own[row];
    return (row) =>
      Math.floor((own[row] % strideOf(grid, outer[row], axis - 1)) / strideOf(grid, outer[row], axis));
  }

  /** What chance starts from. It goes by the indices alone, so no copy changes when others come or go. */
  private keyOf(row: number): number | undefined {
    const key = this.around?.keyOf(this.outer[row]);
    if (!this.grid) return key;
    return key === undefined ? this.own[row] : hash(hash(1, key), this.own[row]);
  }
}
