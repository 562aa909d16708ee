import { PATIENCE_SECONDS } from './measure.js';

const HEADINGS = {
  frame: 'Main thread a frame, ms',
  cpu: 'With style, paint and garbage, ms',
  fps: 'Frames a second',
  firstFrame: 'First frame, ms',
  longestTask: 'Longest task, ms',
  saving: 'Saving, ms',
  file: 'File, KB',
  heap: 'JS heap, MB',
  memory: 'Heap and buffers, MB',
  draws: 'Draw calls a frame (a second, if still)',
  requests: 'Frame requests a second',
  files: 'Files after the page',
  script: 'Script, KB gzipped',
  difference: 'Pixels unlike gl-scene’s, %',
};

const rounded = (value) => (!Number.isFinite(value) ? '–' : `${+value.toPrecision(3)}`);

/** A case's rows as Markdown. Beside each peer's figure stands how many times better gl-scene's is. */
export function tableOf({ name, figures }, rows, backEnd, method) {
  if (rows.some((row) => 'difference' in row)) figures = [...figures, 'difference'];
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const cell = (row, figure) => {
    if (row.isBlank) return figure === figures[0] ? `no picture within ${PATIENCE_SECONDS} s` : '–';
    // Browsers report no task shorter than this.
    if (figure === 'longestTask') return row[figure] < 50 ? 'under 50' : rounded(row[figure]);
    if (figure === 'difference' || figure === 'files') return rounded(row[figure]);
    const ours = rows.find(({ size }) => size === row.size);
    const ratio = figure === 'fps' ? ours.fps / row.fps : row[figure] / ours[figure];
    return rounded(row[figure]) + (row !== ours && Number.isFinite(ratio) ? ` (${ratio.toFixed(2)}×)` : '');
  };
  const headings = ['Size', 'Library', ...figures.map((figure) => HEADINGS[figure])];
  const body = rows.map((row) =>
    line([row.size.toLocaleString('en'), row.library, ...figures.map((figure) => cell(row, figure))]),
  );
  return [
    `\n## ${name} (${backEnd})\n\n${method}\n`,
    line(headings),
    line(headings.map(() => '---')),
    ...body,
  ].join('\n');
}
