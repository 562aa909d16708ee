import type { Fault } from '../problems/fault.js';

/** A cell as it was written, or a script's number. */
export type Cell = string | number;

export interface Column {
  /** Its heading, as written. */
  title: string;
  /** What formulas call it. */
  name: string;
  cells: ArrayLike<Cell>;
  /** NaN where a value is missing. For text, the place of each among the `categories`. */
  values: Float64Array;
  /** The different texts of a column of text, as they first appear. */
  categories?: string[];
  /** Why formulas cannot use it. */
  fault?: Fault;
}

/** The rows of a tag's `data`. It never changes. */
export interface Table {
  columns: Column[];
  /** The number of each row in its source, from 1, as a spreadsheet shows it. */
  lines: ArrayLike<number>;
}
