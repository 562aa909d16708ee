// The menu of drafts and the list of files.
import { make } from '../shared/dom.js';
import { MODEL_NAME } from '../shared/files.js';
import { allDrafts, type Draft } from './store.js';

function button(text: string, label: string, onclick: () => unknown): HTMLButtonElement {
  const element = make('button', { onclick }, text);
  element.setAttribute('aria-label', label);
  return element;
}

const MAX_TITLE = 36;

function titleOf({ markup, saved }: Draft): string {
  const alt = /\balt="([^"]+)"/.exec(markup)?.[1] ?? 'Untitled';
  const when = new Date(saved).toLocaleString([], {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
  return `${alt.length > MAX_TITLE ? `${alt.slice(0, MAX_TITLE)}…` : alt} · ${when}`;
}

export const draftOptions = (open: Draft): HTMLOptionElement[] =>
  allDrafts().map((draft) => new Option(titleOf(draft), draft.id, false, draft.id === open.id));

/** A file's path as an attribute value that names it. */
export const addressOf = ({ name }: File): string => name.replace(/[%#?"&:\\]/g, encodeURIComponent);

/** Markup that shows a file, for those that can be shown alone. */
function markupFor(file: File): string | undefined {
  if (MODEL_NAME.test(file.name)) return `<gl-mesh src="${addressOf(file)}" fit></gl-mesh>`;
  if (/^(image|video)\//.test(file.type))
    return `<gl-mesh><gl-texture src="${addressOf(file)}"></gl-texture></gl-mesh>`;
}

export function fileItem(file: File, use: (markup: string) => void, remove: () => void): HTMLElement {
  const markup = markupFor(file);
  const { name } = file;
  return make(
    'li',
    {},
    make('code', {}, name),
    markup ? button('Use', `Use ${name}`, () => use(markup)) : '',
    button('×', `Remove ${name}`, remove),
  );
}
