// The menu of drafts and the list of files.
import { make } from '../shared/dom.js';
import { addressOf, MODEL_NAME } from '../shared/files.js';
import { allDrafts, type Draft } from './store.js';

function button(text: string, label: string, onclick: () => unknown): HTMLButtonElement {
  const element = make('button', { onclick }, text);
  element.setAttribute('aria-label', label);
  return element;
}

const MAX_TITLE = 36;

export function titleOf({ markup }: Draft): string {
  const alt = /\balt="([^"]+)"/.exec(markup)?.[1] ?? 'Untitled';
  return alt.length > MAX_TITLE ? `${alt.slice(0, MAX_TITLE)}…` : alt;
}

function labelOf(draft: Draft, second?: '2-digit'): string {
  const when = new Date(draft.saved).toLocaleString([], {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    second,
  });
  return `${titleOf(draft)} · ${draft.untouched ? 'opened ' : ''}${when}`;
}

export function draftOptions(open: Draft): HTMLOptionElement[] {
  const drafts = allDrafts();
  const labels = drafts.map((draft) => labelOf(draft));
  return drafts.map((draft, k) => {
    // A copy has its original's title, and often its minute.
    const hasTwin = labels.indexOf(labels[k]) !== labels.lastIndexOf(labels[k]);
    return new Option(hasTwin ? labelOf(draft, '2-digit') : labels[k], draft.id, false, draft.id === open.id);
  });
}

/** Markup that shows a file, for those that can be shown alone. */
function markupFor(file: File): string | undefined {
  if (MODEL_NAME.test(file.name)) return `<gl-mesh src="${addressOf(file)}" fit></gl-mesh>`;
  if (/^(image|video)\//.test(file.type))
    return `<gl-mesh><gl-texture src="${addressOf(file)}"></gl-texture></gl-mesh>`;
}

/** `file` is missing where the browser has lost it. */
export function fileItem(
  path: string,
  file: File | undefined,
  use: (markup: string) => void,
  remove: () => void,
): HTMLElement {
  const markup = file && markupFor(file);
  return make(
    'li',
    {},
    file ? make('code', {}, path) : make('s', { title: 'The browser no longer has this file' }, path),
    markup ? button('Use', `Use ${path}`, () => use(markup)) : '',
    button('×', `Remove ${path}`, remove),
  );
}
