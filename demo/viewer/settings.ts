// Each control of the form is named after the attribute that it sets: of the mesh, or after "scene." of the scene.
import type { GlMesh, GlScene } from '../../src/index.js';
import { byId } from '../playground/shared/dom.js';
import { escapeValue } from '../playground/shared/text.js';
import { labelMarkup, viewMarkup } from './marks.js';

const form = byId<HTMLFormElement>('settings');

type Entry = [value: string, text?: string];

/** Fills a menu and chooses its first entry, unless it had these already. One with nothing to choose is hidden. */
function offer(id: string, entries: Entry[]): void {
  const menu = byId<HTMLSelectElement>(id);
  const { options } = menu;
  menu.parentElement!.hidden = entries.length < 2;
  if (entries.length === options.length && entries.every(([value], k) => options[k].value === value)) return;
  menu.replaceChildren(...entries.map(([value, text = value]) => new Option(text, value)));
}

const named = (names: readonly string[] = []): Entry[] => names.map((name) => [name]);

/** Offers the clips, variants and cameras of a mesh's model. */
export function offerChoices(mesh?: GlMesh): void {
  const clips = named(mesh?.animations);
  if (clips.length > 1) clips.push(['*', 'All together']);
  offer('clips', [...clips, ['', 'None']]);
  offer('variants', [['', 'Default'], ...named(mesh?.variants)]);
  offer('cameras', [['', 'Automatic'], ...named(mesh?.cameras)]);
}

export function resetSettings(): void {
  offerChoices();
  form.reset();
}

/** Sets a tag as the controls whose names start with `prefix` say, and returns its attributes as markup. */
function applyTo(tag: Element, prefix: string): string {
  const chosen = new FormData(form);
  let markup = '';
  for (const field of new Set(
    [...form.querySelectorAll<HTMLInputElement>('[name]')].map(({ name }) => name),
  )) {
    const name = field.slice(field.indexOf('.') + 1);
    if (field !== prefix + name) continue;
    const value = chosen.getAll(field).join(' ');
    if (!value) tag.removeAttribute(name);
    else if (value !== tag.getAttribute(name)) tag.setAttribute(name, value);
    if (value) markup += `\n    ${name}="${escapeValue(value)}"`;
  }
  return markup;
}

/** Sets a scene and its mesh as the form says, and shows the markup that would do so for the model at `address`. */
export function applySettings(scene: GlScene, mesh: GlMesh, address: string): void {
  const unit = byId<HTMLSelectElement>('unit');
  // It only names the numbers of the dimensions.
  unit.disabled = unit.parentElement!.hidden = !byId<HTMLInputElement>('sizes').checked;
  const [ofScene, ofMesh] = [applyTo(scene, 'scene.'), applyTo(mesh, '')];
  byId('markup').textContent = [
    `<gl-scene controls${ofScene}${viewMarkup(scene, mesh)}>`,
    `  <gl-mesh\n    src="${escapeValue(address)}"${ofMesh}>`,
    '  </gl-mesh>',
    ...labelMarkup(scene),
    '</gl-scene>',
  ].join('\n');
}
