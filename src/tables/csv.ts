import Papa from 'papaparse';
import { nextTask } from '../assets/next-task.js';
import { fault, type Fault } from '../problems/fault.js';
import type { Table } from '../scene/table.js';
import { Grid, SAMPLE_ROWS, widthOf } from './grid.js';
import { checkBytes } from './limits.js';
import { readings } from './numbers.js';

/** A comma comes late, since it may also mark decimals. */
const DELIMITERS = ['\t', ';', '|', ','];
const CHARACTERS_A_TASK = 500_000;

/** Spreadsheets keep their own files as ZIP archives, which start with these letters. */
const notText = (start: string): Fault => fault('table-not-text', start.startsWith('PK'));

/** A file in another encoding would lose its accents unnoticed. */
export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw notText(String.fromCharCode(bytes[0], bytes[1]));
  }
}

/** How many rows of a sample a delimiter splits alike, into headings and more than one column. */
function agreement(sample: string, delimiter: string): number {
  const rows = Papa.parse(sample, { delimiter, preview: SAMPLE_ROWS }).data.filter(widthOf);
  const counts = new Map<number, number>();
  for (const row of rows) {
    const hasWords = row.some((cell) => cell.trim() && !readings(cell.trim()));
    if (row.length > 1 && (hasWords || counts.has(row.length)))
      counts.set(row.length, (counts.get(row.length) ?? 0) + 1);
  }
  return Math.max(0, ...counts.values());
}

/** Columns that are lined up with spaces, as in a `<pre>`, as if with tabs. */
const tabbed = (text: string): string => text.replace(/^ +| +$/gm, '').replace(/ +/g, '\t');

/** Reads CSV, TSV, or columns that spaces divide, in pieces that leave the page free in between. */
export async function readDelimited(whole: string, signal?: AbortSignal): Promise<Table> {
  checkBytes(whole.length);
  let text = whole.replace(/\r\n?/g, '\n');
  const sample = text.slice(0, CHARACTERS_A_TASK);
  if (sample.includes('\0')) throw notText(sample);
  const scores = DELIMITERS.map((delimiter) => agreement(sample, delimiter));
  const best = Math.max(...scores);
  const isSpaced = agreement(tabbed(sample), '\t') > Math.max(1, 2 * best);
  if (isSpaced) text = tabbed(text);
  // One column has no delimiter, and tabs are the least likely to be in it.
  const delimiter = isSpaced ? '\t' : DELIMITERS[scores.indexOf(best)];
  // People type a space after each comma, and a quote counts only at the start of a cell.
  if (delimiter !== '\t') text = text.replace(/^ +"|([,;|]) +"(?![,;|\n])/gm, '$1"');

  const grid = new Grid();
  let line = 0;
  await new Promise<void>((complete, fail) =>
    Papa.parse(text, {
      delimiter,
      newline: '\n',
      chunkSize: CHARACTERS_A_TASK,
      complete,
      chunk({ data, errors }, parser) {
        parser.pause();
        const take = async (): Promise<void> => {
          signal?.throwIfAborted();
          const broken = errors.find(({ row }) => row < data.length);
          if (broken) throw fault('table-quote', line + broken.row + 1);
          line += data.length;
          grid.add(data);
          await (text.length > CHARACTERS_A_TASK && nextTask());
        };
        take().then(() => parser.resume(), fail);
      },
    }),
  );
  return grid.finish(delimiter === ';' ? ',' : '.');
}
