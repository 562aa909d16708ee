import { html } from '../elements/dom.js';
import type { Owner } from '../elements/owner.js';
import { setText } from '../widgets/dom.js';

// All that stands outside a fullscreen element is out of the reader's reach, and moving it would break a framework's
// page. So each input there gets a twin inside.

type Control = HTMLInputElement | HTMLSelectElement;

const COPIED = ['type', 'min', 'max', 'step', 'placeholder', 'inputmode', 'disabled'];

const isShown = (element: Element): boolean => element.getClientRects().length > 0;

/** The controls outside a scene that its values name and that the reader can see, in the page's order. */
export function controlsOutside({ element, inputs }: Owner): Control[] {
  const tags = new Set([...(inputs?.known.values() ?? [])].flatMap((known) => known.inputs));
  return [...tags]
    .filter((tag) => !element.contains(tag))
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
    .flatMap((tag) =>
      tag.localName.includes('-') ? (tag.shadowRoot?.querySelector('input') ?? []) : (tag as Control),
    )
    .filter((control) => [control, ...(control.labels ?? [])].some(isShown));
}

/** The text of a label, with that of its outputs and without that of its options. */
function textOf(node: Node): string {
  if (node instanceof HTMLSelectElement || node instanceof HTMLStyleElement) return '';
  return node instanceof Text
    ? node.data
    : [...((node as Element).shadowRoot ?? node).childNodes].map(textOf).join('');
}

function nameOf(control: Control): string {
  const label = control.labels?.[0];
  const own = control.type === 'radio' ? control.value : control.name || control.id;
  return (label && textOf(label).trim()) || control.getAttribute('aria-label') || own;
}

/** A copy of one of the page's controls. Each follows the other. */
export class Twin {
  readonly row: HTMLElement;
  private readonly copy: Control;
  private readonly name = html('span');
  private readonly figure = html('span');

  constructor(private readonly original: Control) {
    const copy = (this.copy = html(original.localName as 'input' | 'select'));
    const isTicked = /^(checkbox|radio)$/.test(original.type);
    this.row = html('label', '', ...(isTicked ? [copy, this.name] : [this.name, copy, this.figure]));
    this.figure.setAttribute('aria-hidden', 'true');
    if (original.type === 'radio') copy.name = original.name;
    for (const type of ['input', 'change'])
      copy.addEventListener(type, (event) => {
        event.stopPropagation();
        if (!isTicked) this.pass(type);
        else if (type === 'input') original.click();
      });
    this.update();
  }

  update(): void {
    const { original, copy } = this;
    for (const name of COPIED) {
      const text = original.getAttribute(name);
      if (text === null) copy.removeAttribute(name);
      else if (text !== copy.getAttribute(name)) copy.setAttribute(name, text);
    }
    if (original instanceof HTMLInputElement) (copy as HTMLInputElement).checked = original.checked;
    else if (copy.innerHTML !== original.innerHTML)
      copy.replaceChildren(...[...original.childNodes].map((child) => child.cloneNode(true)));
    // Setting an equal value would move the caret.
    if (copy.value !== original.value) copy.value = original.value;
    setText(this.name, nameOf(original));
    // A `<gl-slider>` has its number beside it. A page that wants one has it in the label.
    setText(this.figure, original.parentNode?.querySelector(':scope > [part=value]')?.textContent ?? '');
  }

  private pass(type: string): void {
    const { original, copy } = this;
    // React watches the element's own setter, and would take the event for no change.
    Reflect.set(Object.getPrototypeOf(original), 'value', copy.value, original);
    original.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
    this.update();
  }
}
