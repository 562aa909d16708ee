// What one tab remembers through a reload, and while the browser has unloaded it to save memory.
import { readDraft, type Draft } from './store.js';
import { StoredTexts } from './stored-texts.js';

export const tabMemory = new StoredTexts('sessionStorage', 'gl-scene-tab:');

/** Where the tab is in its history. */
export interface Place {
  fragment: string;
  draftId?: string;
}

export const presentPlace = (): Place => ({ fragment: location.hash, draftId: history.state?.draft });

/** `link` is the fragment that the draft came from, while it still says the same. */
export function rememberShown(draft: Draft, link: string): void {
  tabMemory.replace('shown', draft);
  const { fragment, draftId } = presentPlace();
  // Safari throws if the history changes with every key.
  if (draftId !== draft.id || fragment !== link)
    history.replaceState({ draft: draft.id }, '', location.href.split('#')[0] + link);
}

/** The draft that the tab showed there, as it was then. At a new place it is the tab's last one, as it is now. */
export function shownAt({ draftId }: Place): Draft | undefined {
  const shown = tabMemory.parse<Draft>('shown');
  if (shown && shown.id === draftId) return shown;
  return readDraft(draftId ?? shown?.id ?? '');
}
