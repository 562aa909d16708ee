/** Waits for something that may never end, such as a file from a silent host, unless a signal ends the wait first. */
export async function unlessAborted(
  work: Promise<unknown>,
  ...signals: (AbortSignal | undefined)[]
): Promise<void> {
  const listening = new AbortController();
  await new Promise((resolve, reject) => {
    work.then(resolve, reject);
    for (const signal of signals)
      if (signal?.aborted) resolve(undefined);
      else signal?.addEventListener('abort', resolve, { signal: listening.signal });
  }).finally(() => listening.abort());
  for (const signal of signals) signal?.throwIfAborted();
}
