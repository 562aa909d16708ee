import { css } from '@lit/reactive-element';
import { html } from '../../elements/dom.js';
import { setText } from '../../widgets/dom.js';
import { Figures } from '../figures.js';

/** A row of numbers, or of the headings over them. */
export interface Row {
  name: string;
  caption?: string;
  headings?: string[];
  cells?: number[];
  decimals?: number;
  /** r g b, or r g b a, from 0 to 1. */
  swatch?: number[];
  /** Has a line above it, as a sum does. */
  ruled?: boolean;
}

export const styles = css`
  [part='panel'] {
    --rule: 1px solid var(--gl-rule-color, #8889);
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.6em 2em;
    overflow-x: auto;
    direction: ltr;
    font-size: 0.9em;
  }
  table {
    border-collapse: collapse;
    border-bottom: var(--rule);
    color: inherit;
    font: inherit;
    line-height: 1.3;
    white-space: nowrap;
  }
  th,
  td {
    padding: 0.17em 0 0.17em 0.35em;
    text-align: right;
    vertical-align: baseline;
  }
  td[part] {
    min-width: var(--figures);
  }
  tr > :first-child {
    padding-left: 0;
    text-align: left;
    white-space: normal;
  }
  th {
    font-weight: 600;
  }
  .headings th {
    border-bottom: var(--rule);
    font-style: italic;
    font-weight: inherit;
  }
  tr + .headings th {
    padding-top: 0.7em;
  }
  .ruled > * {
    border-top: var(--rule);
  }
  [part='name'] {
    display: inline-block;
    min-width: 3.6em;
    white-space: nowrap;
  }
  [part='caption'] {
    display: inline-block;
    font-size: 0.85em;
    font-weight: normal;
    white-space: nowrap;
    opacity: 0.8;
  }
  [part='lighting'] [part='name'] {
    min-width: 6em;
  }
  [part='lighting'] [part='caption'] {
    min-width: 11em;
  }
  [part='caption']:empty,
  [part='note']:empty,
  table:empty {
    display: none;
  }
  [part='swatch'] {
    display: inline-block;
    width: 0.8em;
    height: 0.8em;
    margin-left: 0.4em;
    border-radius: 0.2em;
    outline: var(--rule);
    outline-offset: -1px;
    vertical-align: -0.05em;
    forced-color-adjust: none;
    -webkit-print-color-adjust: exact;
    print-color-adjust: exact;
  }
  [part='note'] {
    flex-basis: 100%;
    font-style: italic;
    /* It takes the table's width, and adds nothing to it. */
    width: 0;
    min-width: 100%;
  }
`;

const heading = (scope: string, ...children: (Node | string)[]): HTMLElement =>
  Object.assign(html('th', '', ...children), { scope });

/** A table that is built once for each set of rows, and then only has its numbers rewritten. */
export class Table {
  readonly element: HTMLTableElement;
  private readonly figures: Figures;
  private fills: ((row: Row) => void)[] = [];
  private shape = '';

  constructor(part: string) {
    this.figures = new Figures((this.element = html('table', part)));
  }

  show(rows: Row[]): void {
    const shape = rows.map(({ name }) => name).join();
    if (shape !== this.shape) {
      this.shape = shape;
      this.element.replaceChildren();
      this.fills = rows.map((row) => this.addRow(row, rows[0].headings!.length));
    }
    rows.forEach((row, k) => this.fills[k](row));
  }

  private addRow({ name, headings, cells = [], swatch, ruled }: Row, columns: number): (row: Row) => void {
    const line = this.element.insertRow();
    if (headings) {
      line.className = 'headings';
      line.append(...[name, ...headings].map((text) => heading('col', text)));
      return () => {};
    }
    const sample = html('span', 'swatch');
    const caption = html('span', 'caption');
    const numbers = Array.from({ length: columns }, (_, k) => html('td', k < cells.length ? 'number' : ''));
    line.classList.toggle('ruled', !!ruled);
    line.append(heading('row', html('span', 'name', name, swatch ? sample : ''), ' ', caption), ...numbers);
    return (row) => {
      setText(caption, row.caption ?? '');
      row.cells!.forEach((value, k) => this.figures.write(numbers[k], value, row.decimals ?? 3));
      const [red, green, blue, alpha = 1] = row.swatch ?? [];
      if (swatch) sample.style.background = red >= 0 ? `color(srgb ${red} ${green} ${blue} / ${alpha})` : '';
    };
  }
}
