import type { Entry } from './entry.js';
import { didYouMean, figure, quote, shorten } from './phrases.js';

const MAX_LISTED = 12;

const at = (title: string, line: number, cell: string): string =>
  `Row ${figure(line)} has ${quote(cell)} in the column ${quote(title)}`;

/** The tables that `data` reads. */
export const tables = {
  'missing-table': {
    level: 'error',
    summary: 'No element has the id that `data` names.',
    explain: (id: string, ids: string[]) =>
      `No element has the id ${quote(id)}.${didYouMean(id, ids, '#')} Give that id to a <table>, or to a <pre> that holds CSV.`,
  },
  'unknown-column': {
    level: 'error',
    summary: "A name in a formula is not one of its table's columns, and not an input.",
    explain(name: string, columns: string[]) {
      const listed = columns
        .slice(0, MAX_LISTED)
        .map((name) => shorten(name))
        .join(', ');
      return `No column or input is named ${quote(name)}.${didYouMean(name, columns)} The names here are ${listed}${columns.length > MAX_LISTED ? ' and more' : ''}.`;
    },
  },
  'count-with-data': {
    level: 'error',
    summary: 'A tag has both `count` and `data`.',
    explain: () =>
      'has both count and data, and each says how many copies there are. Remove one, or put it on a <gl-group> around the tag.',
  },
  'table-empty': {
    level: 'error',
    summary: 'A table has no rows.',
    explain: () => 'The table has no rows. It needs a row of headings, and the values under it.',
  },
  'table-headless': {
    level: 'error',
    summary: 'A table has no headings.',
    explain: () =>
      'The table starts with numbers. Put a row of names above them, such as x,y,z, for formulas to use.',
  },
  'table-not-text': {
    level: 'error',
    summary: "A table's file is not UTF-8 text.",
    explain: (isArchive: boolean) =>
      `The file is ${isArchive ? "a spreadsheet's own, or an archive" : 'not UTF-8 text'}. Save it as "CSV UTF-8".`,
  },
  'table-ragged': {
    level: 'error',
    summary: 'A row has more cells than there are headings.',
    explain: (line: number, cells: number, headings: number) =>
      `Row ${figure(line)} has ${cells} cells, but there are ${headings} headings. Give every column a heading. Put a cell that holds a comma in quotes, or divide the cells with semicolons.`,
  },
  'table-quote': {
    level: 'error',
    summary: 'A quotation mark in a table is not closed.',
    explain: (line: number) =>
      `A cell in row ${figure(line)} starts with a quotation mark, but does not end with one. Close it, and double any inside it.`,
  },
  'table-text': {
    level: 'error',
    summary: 'A column that is used as numbers holds text.',
    explain: (title: string, line: number, cell: string) =>
      `${at(title, line, cell)}, which is not a number. Write the bare number, with any unit in the heading, or leave the cell empty.`,
  },
  'table-doubt': {
    level: 'error',
    summary: "A cell's point or comma could mark decimals or thousands.",
    explain: (title: string, line: number, cell: string) =>
      `${at(title, line, cell)}, where the mark could be for decimals or for thousands. Save the table with no thousands separators, and with one kind of decimal mark.`,
  },
  'table-twins': {
    level: 'error',
    summary: 'Two columns have the name that a formula uses.',
    explain: (name: string) => `More than one column is called ${quote(name)}. Rename one.`,
  },
  'table-shape': {
    level: 'error',
    summary: 'The `data` property holds something that is no table.',
    explain: () =>
      'A table is an array of objects, one for each row, or an object of arrays that are equally long.',
  },
  'table-too-large': {
    level: 'error',
    summary: 'A table is past a limit.',
    explain: (limit: number, what: string) =>
      `The table has more than ${figure(limit)} ${what}, which is the limit. Save only the rows and columns that the figure needs.`,
  },
  'table-gaps': {
    level: 'warning',
    summary: 'Rows that lack a value are left out.',
    explain: (count: number, all: number, title: string, line: number) =>
      `${figure(count)} of ${figure(all)} rows ${count === 1 ? 'lacks a value, and is' : 'lack a value, and are'} left out. The first is row ${figure(line)}, in the column ${quote(title)}.`,
  },
} satisfies Record<string, Entry>;
