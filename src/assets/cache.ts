/** How long an unused asset is kept, or goes on loading, so that a tag that is moved or flips back loads nothing again. */
const GRACE_MS = 2000;

/** The bytes of all of one asset's files. `expected` is what servers have announced. */
export interface Progress {
  received: number;
  expected: number;
}

/** Loads one asset. The signal aborts when nothing needs it any more, also long after it has loaded. */
export type Load<T> = (signal: AbortSignal, progress: Progress) => Promise<T>;

export interface Lease<T> {
  asset: Promise<T>;
  progress: Progress;
  release(): void;
}

interface Entry {
  asset: Promise<unknown>;
  progress: Progress;
  users: number;
  abort: AbortController;
  timer?: number;
}

const entries = new Map<string, Entry>();

/** Makes the next lease of a key load it afresh. Those who hold the old asset keep it. */
export const forget = (key: string): boolean => entries.delete(key);

/** Equal keys share one load for the whole page. A failure is not kept, so asking again tries again. */
export function lease<T>(key: string, load: Load<T>): Lease<T> {
  const drop = (): void => {
    if (entries.get(key) === entry) entries.delete(key);
    entry.abort.abort();
  };
  let entry = entries.get(key)!;
  if (!entry) {
    const abort = new AbortController();
    const progress = { received: 0, expected: 0 };
    entries.set(key, (entry = { asset: load(abort.signal, progress), progress, users: 0, abort }));
    entry.asset.catch(drop);
  }
  entry.users++;
  clearTimeout(entry.timer);
  return {
    asset: entry.asset as Promise<T>,
    progress: entry.progress,
    release() {
      if (!--entry.users) entry.timer = setTimeout(drop, GRACE_MS);
    },
  };
}
