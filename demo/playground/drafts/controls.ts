// The parts of the page that show the desk: the menu of drafts, the shelf, Undo and the standing notices.
import { byId } from '../shared/dom.js';
import { listed } from '../shared/text.js';
import { pathsOf, type Desk } from './desk.js';
import { hasUnsavedFiles } from './file-store.js';
import { draftOptions, fileItem, titleOf } from './lists.js';
import { unsavedDrafts } from './store.js';

function offerUndo(id: string, what: string | undefined): void {
  Object.assign(byId(id), { hidden: !what, textContent: what ? `Undo: restore ${what}` : '' });
}

function removedFiles(desk: Desk): string | undefined {
  const paths = desk.lastRemoval && pathsOf(desk.lastRemoval.files);
  if (!paths) return;
  const names = paths.length > 2 ? `${paths.length} files` : listed(paths);
  return paths.some((path) => desk.fileAt(path)) ? `the earlier ${names}` : names;
}

export function showDrafts(desk: Desk): void {
  const { draft, lastDeleted } = desk;
  byId('drafts').replaceChildren(...draftOptions(draft));
  byId('unsaved').hidden = !unsavedDrafts().length && !hasUnsavedFiles();
  byId('elsewhere').hidden = !desk.isGuest || !!draft.untouched;
  offerUndo('undo-delete', lastDeleted && `the draft “${titleOf(lastDeleted)}”`);
  offerUndo('undo-remove', removedFiles(desk));
}

export function showShelf(desk: Desk, use: (markup: string) => void, remove: (path: string) => void): void {
  byId('files').replaceChildren(
    ...pathsOf(desk.draft.files).map((path) => fileItem(path, desk.fileAt(path), use, () => remove(path))),
  );
}
