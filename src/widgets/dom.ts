/** Fires `input` or `change` from a tag, as a form's control would. */
export const fireFormEvent = (tag: Element, type: string): boolean =>
  tag.dispatchEvent(new Event(type, { bubbles: true, composed: true }));

/** Text that has not changed is left alone, so that it stays selected and costs no layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
