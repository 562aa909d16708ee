/** A download that nothing takes over within this time after it could have is stopped. */
const UNCLAIMED_MS = 2000;

/** Lets a file download while the code that will read it is still on its way. */
export class HeadStart<T> {
  private readonly running = new Map<string, { result: Promise<T>; abort: AbortController }>();

  constructor(private readonly load: (url: string, signal: AbortSignal) => Promise<T>) {}

  /** `arrival` settles when the reader has come, or has failed to. */
  begin(url: string, arrival: Promise<unknown>): void {
    const { running } = this;
    if (running.has(url)) return;
    const abort = new AbortController();
    const started = { result: this.load(url, abort.signal), abort };
    running.set(url, started);
    // Whoever takes it over hears of a failure.
    started.result.catch(() => {});
    const drop = (): unknown => running.get(url) === started && running.delete(url) && abort.abort();
    void Promise.allSettled([arrival]).then(() => setTimeout(drop, UNCLAIMED_MS));
  }

  /** The download that was begun, or else a new one. */
  take(url: string, signal: AbortSignal): Promise<T> {
    const started = this.running.get(url);
    if (!started) return this.load(url, signal);
    this.running.delete(url);
    signal.addEventListener('abort', () => started.abort.abort());
    return started.result;
  }
}
