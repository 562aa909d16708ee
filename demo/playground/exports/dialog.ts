import { byId, make } from '../shared/dom.js';
import type { Handout } from './texts.js';

export async function copyHandout(): Promise<void> {
  const field = byId<HTMLTextAreaElement>('handout-text');
  field.select();
  field.scrollTop = 0;
  try {
    await navigator.clipboard.writeText(field.value);
    byId('copied').textContent = 'Copied.';
  } catch {
    byId('copied').textContent = 'The browser did not allow copying. The text is selected: copy it yourself.';
  }
}

/** Shows a text with what its reader must know, and copies it. */
export function showHandout({ title, text, advice, cautions, needsLibrary }: Handout): Promise<void> {
  byId('handout-title').textContent = title;
  byId('advice').textContent = advice;
  byId('copied').textContent = '';
  byId<HTMLTextAreaElement>('handout-text').value = text;
  byId('cautions').replaceChildren(...cautions.map((caution) => make('li', {}, caution)));
  byId('library').hidden = !needsLibrary;
  byId<HTMLDialogElement>('handout').showModal();
  return copyHandout();
}
