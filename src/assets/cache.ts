/** How long an unused asset is kept, or goes on loading, so that a tag that is moved or flips back loads nothing again. */
const GRACE_MS = 2000;

/** Loads one asset. The signal aborts when nothing needs it any more, also long after it has loaded. */
export type Load<T> = (signal: AbortSignal) => Promise<T>;

export interface Lease<T> {
  asset: Promise<T>;
  release(): void;
}

interface Entry {
  asset: Promise<unknown>;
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
    entries.set(key, (entry = { asset: load(abort.signal), users: 0, abort }));
    entry.asset.catch(drop);
  }
  entry.users++;
  clearTimeout(entry.timer);
  return {
    asset: entry.asset as Promise<T>,
    release() {
      if (!--entry.users) entry.timer = setTimeout(drop, GRACE_MS);
    },
  };
}
