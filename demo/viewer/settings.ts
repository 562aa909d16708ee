// Each control of the form is named after the <gl-mesh> attribute that it sets.
import { byId } from '../playground/shared/dom.js';
import { escapeValue } from '../playground/shared/text.js';

const form = byId<HTMLFormElement>('settings');
const clips = byId<HTMLSelectElement>('clips');

/** Offers a model's clips, and plays the first unless it had these already. */
export function offerClips(names: readonly string[]): void {
  const values = [...names, ''];
  clips.disabled = !names.length;
  if (values.length === clips.length && values.every((value, k) => clips.options[k].value === value)) return;
  clips.replaceChildren(...values.map((value) => new Option(value || 'None', value)));
}

export function resetSettings(): void {
  offerClips([]);
  form.reset();
}

/** Sets a mesh as the form says, and shows the markup that would do so for the model at `address`. */
export function applySettings(mesh: Element, address: string): void {
  const chosen = new FormData(form);
  let attributes = `\n    src="${escapeValue(address)}"`;
  for (const { name } of form.querySelectorAll<HTMLInputElement>('[name]')) {
    const value = chosen.get(name) as string | null;
    if (value) {
      mesh.setAttribute(name, value);
      attributes += `\n    ${name}="${escapeValue(value)}"`;
    } else mesh.removeAttribute(name);
  }
  byId('markup').textContent = `<gl-scene controls>\n  <gl-mesh${attributes}>\n  </gl-mesh>\n</gl-scene>`;
}
