// The draft format. docs/playground.md states it, and stored drafts must open for ever.
// Text goes to localStorage, which has it before a reload can start.
import { StoredTexts } from './stored-texts.js';

const VERSION = 1;

export interface StoredFile {
  path: string;
  key: string;
}

export interface Draft {
  id: string;
  /** Milliseconds since 1970. */
  saved: number;
  markup: string;
  files: StoredFile[];
  /** Set for a link or an example that was only opened. */
  untouched?: true;
}

const PREFIX = 'gl-scene-draft:';
const records = new StoredTexts('localStorage', PREFIX);

/** What the browser refused to keep. It lasts as long as the page. */
const unsaved = new Map<string, Draft>();

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Whether another tab changed a draft, or cleared the whole storage. */
export const isAboutDrafts = ({ key }: StorageEvent): boolean => key?.startsWith(PREFIX) ?? true;

export const unsavedDrafts = (): Draft[] => [...unsaved.values()];

/** Nothing for a draft that is missing, damaged or of a newer format. Those are never written over. */
function readRecord(id: string): Draft | undefined {
  const record = records.parse<Draft & { version: number }>(id);
  if (record?.version !== VERSION) return;
  const { saved, markup, files, untouched } = record;
  if (typeof markup === 'string' && Array.isArray(files) && files.every((file) => file?.path && file.key))
    return { id, saved: Number(saved) || 0, markup, files, untouched };
}

export const readDraft = (id: string): Draft | undefined => unsaved.get(id) ?? readRecord(id);

/** The newest first. */
export const allDrafts = (): Draft[] =>
  [...new Set([...records.names, ...unsaved.keys()])]
    .flatMap((id) => readDraft(id) ?? [])
    .sort((a, b) => b.saved - a.saved);

export const countUnreadable = (): number => records.names.filter((id) => !readRecord(id)).length;

/** Those of these files' keys that no draft names. It goes by the text, so a draft that cannot be read counts too. */
export function unusedAmong(keys: string[]): string[] {
  if (!keys.length) return [];
  const texts = [...records.names.map((id) => records.get(id)), JSON.stringify(unsavedDrafts())];
  const words = new Set(texts.join().match(/\w+/g));
  return keys.filter((key) => !words.has(key));
}

const contentOf = ({ markup, files }: Draft): string => JSON.stringify([markup, files]);

/** Whether another tab has since stored something else under this draft's id. */
export function isOverwritten(draft: Draft): boolean {
  const stored = readRecord(draft.id);
  if (!stored) return records.get(draft.id) !== undefined;
  return stored.saved >= draft.saved && contentOf(stored) !== contentOf(draft);
}

/** The draft under a new id, which leaves the old one to whatever is stored there. */
export function branchOff(draft: Draft): Draft {
  unsaved.delete(draft.id);
  return { ...draft, id: newId() };
}

/** Stores a draft that is not overwritten, unless the store has it already. */
export function writeDraft(draft: Draft): void {
  const { id, ...record } = draft;
  const isStored = (readRecord(id)?.saved ?? -1) >= draft.saved;
  if (isStored || records.set(id, JSON.stringify({ version: VERSION, ...record }))) unsaved.delete(id);
  else unsaved.set(id, draft);
}

/** For when there may be room again. */
export function retryUnsavedDrafts(): void {
  for (const draft of unsavedDrafts()) writeDraft(isOverwritten(draft) ? branchOff(draft) : draft);
}

/** Gives the draft with changes, and later than any version in the store even if the clock was set back. */
export const revised = (draft: Draft, changes: Partial<Draft>): Draft => ({
  ...draft,
  ...changes,
  saved: Math.max(Date.now(), draft.saved + 1, (readRecord(draft.id)?.saved ?? 0) + 1),
  untouched: undefined,
});

/** What another tab has made of the draft stays. */
export function deleteDraft(draft: Draft): void {
  unsaved.delete(draft.id);
  if (!isOverwritten(draft)) records.delete(draft.id);
}
