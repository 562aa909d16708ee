// The drafts' files, in IndexedDB, which has room. A key's bytes never change, so drafts can share them.
import { createStore, delMany, get, keys, set, type UseStore } from 'idb-keyval';
import { newId, unusedAmong, type StoredFile } from './store.js';
import { StoredTexts } from './stored-texts.js';

/** A file that no draft names may still be wanted by Undo, or by a tab that the browser has put to sleep. */
const GRACE_MS = 7 * 24 * 60 * 60 * 1000;

const notes = new StoredTexts('localStorage', 'gl-scene-files:');

/** What the browser refused to keep. It lasts as long as the page. */
const unsaved = new Map<string, Blob>();

let opened: UseStore | undefined;
const blobs = (): UseStore => (opened ??= createStore('gl-scene-playground', 'files'));

/** It rejects where the browser has no store to give. */
const storedKeys = async (): Promise<string[]> => keys<string>(blobs());

export const hasUnsavedFiles = (): boolean => unusedAmong([...unsaved.keys()]).length < unsaved.size;

async function write(key: string, blob: Blob): Promise<void> {
  try {
    await set(key, blob, blobs());
    unsaved.delete(key);
  } catch {
    unsaved.set(key, blob);
  }
}

/** Keeps a copy of the bytes, since a chosen file is only a pointer to a disk that may change. */
export async function storeFile(file: File, key = newId()): Promise<StoredFile> {
  await write(key, new Blob([await file.arrayBuffer()], { type: file.type }));
  return { path: file.name, key };
}

async function readFile({ path, key }: StoredFile): Promise<File | undefined> {
  try {
    const blob = unsaved.get(key) ?? (await get<Blob>(key, blobs()));
    return blob && new File([blob], path, { type: blob.type });
  } catch {
    return;
  }
}

/** Leaves out those that the browser has lost. */
export const readFiles = async (stored: StoredFile[]): Promise<File[]> =>
  (await Promise.all(stored.map(readFile))).filter((file) => !!file);

/** Stores again those of a draft's files that went missing while a tab still had them. */
export async function keepFiles(stored: StoredFile[], files: File[]): Promise<void> {
  if (!files.length) return;
  const present = new Set([...unsaved.keys(), ...(await storedKeys().catch(() => []))]);
  for (const { path, key } of stored) {
    const file = !present.has(key) && files.find(({ name }) => name === path);
    if (file) await storeFile(file, key).catch(() => unsaved.set(key, file));
  }
}

async function freeUnused(graceMs: number): Promise<void> {
  const unused = unusedAmong(await storedKeys());
  const now = Date.now();
  const before = notes.parse<Record<string, number>>('unused-since');
  const since = Object.fromEntries(unused.map((key) => [key, before?.[key] ?? now]));
  notes.replace('unused-since', since);
  const expired = unused.filter((key) => now - since[key] >= graceMs);
  if (expired.length) await delMany(expired, blobs());
}

/** Frees the files that have long been unused. If a draft's file found no room, it frees all unused ones for it. */
export async function tidyFiles(): Promise<void> {
  await freeUnused(hasUnsavedFiles() ? 0 : GRACE_MS).catch(() => {});
  const unused = unusedAmong([...unsaved.keys()]);
  for (const [key, blob] of [...unsaved]) if (!unused.includes(key)) await write(key, blob);
}
