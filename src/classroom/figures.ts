import { setText } from '../widgets/dom.js';
import { formatNumber } from '../widgets/format-number.js';

/**
 * Writes numbers into cells. All get the width of the widest so far, with room for a sign, so that
 * no digit moves while they change.
 */
export class Figures {
  private width = 0;

  constructor(private readonly container: ElementCSSInlineStyle) {}

  write(cell: Element, value: number, decimals: number): void {
    const text = formatNumber(value, decimals);
    setText(cell, text);
    cell.classList.toggle('zero', !+text.replace('−', ''));
    const width = text.replace('−', '').length + 1;
    if (width > this.width) this.container.style.setProperty('--figures', `${(this.width = width)}ch`);
  }
}
