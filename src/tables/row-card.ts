import { css } from '@lit/reactive-element';
import { columnsUsed } from '../copies/columns.js';
import type { CopyTable } from '../copies/table.js';
import { addStyles, html } from '../elements/dom.js';
import type { Viewport } from '../elements/viewport.js';
import { hitAt } from '../picking/pick.js';
import type { Table } from '../scene/table.js';
import { backdrop } from '../widgets/panel.js';

const MAX_SHOWN = 8;
/** From the pointer, in CSS pixels. */
const GAP = 12;

const styles = css`
  [part='row'] {
    position: absolute;
    z-index: 2;
    display: grid;
    grid-template-columns: auto auto;
    gap: 0 0.8em;
    box-sizing: border-box;
    width: max-content;
    max-width: 90%;
    margin: 0;
    padding: 0.3em 0.6em;
    border: 1px solid #8886;
    border-radius: 6px;
    font-size: 13px;
    line-height: 1.4;
    text-align: start;
    overflow-wrap: anywhere;
    pointer-events: none;
    ${backdrop}
  }
  [part='row']:empty {
    display: none;
  }
  [part='row'] dd {
    margin: 0;
    font-weight: 600;
  }
  @media print {
    [part='row'] {
      display: none;
    }
  }
`;

/** The headings and cells of the row that a pixel shows. What is drawn comes first, and then text, where all do not fit. */
function entriesAt(viewport: Viewport, x: number, y: number): [title: string, cell: string][] {
  const { mesh, index = 0 } = hitAt(viewport, x, y) ?? {};
  const copies = mesh?.copies as CopyTable | undefined;
  const table: Table | undefined = copies?.tableOf();
  if (!table?.columns.length) return [];
  const row = copies!.rowsOf(table.columns[0].name)(index);
  const used = columnsUsed(mesh!, copies!);
  const rank = (column: Table['columns'][0]): number => (used.has(column) ? 0 : column.categories ? 1 : 2);
  const shown = [...table.columns].sort((a, b) => rank(a) - rank(b)).slice(0, MAX_SHOWN);
  return table.columns
    .filter((column) => shown.includes(column))
    .map(({ title, cells }) => [title, `${cells[row]}`]);
}

/** Shows a row's values while the pointer rests on its copy, or after a tap on it. */
export function showRowsOn(viewport: Viewport): void {
  const { canvas, element } = viewport;
  const card = html('dl', 'row');
  addStyles(element.shadowRoot!, styles);
  canvas.after(card);
  const hide = (): void => card.replaceChildren();

  const show = ({ offsetX: x, offsetY: y, buttons, type }: PointerEvent): void => {
    if (buttons && type === 'pointermove') return hide();
    const entries = entriesAt(viewport, x, y);
    card.replaceChildren(
      ...entries.flatMap(([title, cell]) => [html('dt', '', title), html('dd', '', cell)]),
    );
    const { width, height } = viewport.box;
    const beside = (at: number, size: number, room: number): string =>
      `${Math.max(0, at + GAP + size > room ? at - GAP - size : at + GAP)}px`;
    card.style.left = beside(x, card.offsetWidth, width);
    card.style.top = beside(y, card.offsetHeight, height);
  };
  // The controls keep these events from the page, but not from the canvas.
  for (const type of ['pointermove', 'pointerdown'] as const) canvas.addEventListener(type, show, true);
  canvas.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'touch' || hide());
  canvas.addEventListener('pointercancel', hide);
  element.addEventListener('gl-camera', hide);
}
