const MATHML = 'http://www.w3.org/1998/Math/MathML';

type Child = Node | string;

export function mathml(tag: string, part = '', ...children: Child[]): MathMLElement {
  const element = document.createElementNS(MATHML, tag);
  if (part) element.setAttribute('part', part);
  element.append(...children);
  return element;
}

/** Fires `input` or `change` from a tag, as a form's control would. */
export const announce = (tag: Element, type: string): boolean =>
  tag.dispatchEvent(new Event(type, { bubbles: true, composed: true }));

/** Text that has not changed is left alone, so that it stays selected and costs no layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A number as a book prints it: a true minus, and none on zero. */
export function formatNumber(value: number, decimals: number): string {
  if (!Number.isFinite(value)) return '—';
  const size = Math.abs(value);
  const digits = size < 1e6 ? size.toFixed(decimals) : size.toExponential(2);
  return (value < 0 && +digits ? '−' : '') + digits;
}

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
