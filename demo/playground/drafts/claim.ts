const lockName = (id: string): string => `gl-scene-draft:${id}`;

/**
 * Tells other tabs which draft this one has open. It is a Web Lock, which a sleeping tab keeps and a closed one loses.
 * Plain HTTP has no locks. There every tab seems alone, and `Desk.keep` mends what another one writes over.
 */
export class Claim {
  /** Whether a tab that had the draft first still has it. */
  isGuest = false;
  private id = '';
  private current?: AbortController;

  constructor(private readonly onChange: () => void) {
    // A page that waits in the back/forward cache shows nothing.
    addEventListener('pagehide', () => this.current?.abort());
    addEventListener('pageshow', ({ persisted }) => persisted && this.request());
  }

  /** Gives up the last draft. */
  take(id: string): void {
    if (id === this.id) return;
    this.id = id;
    this.request();
  }

  /** Whether any other tab has the draft open. */
  async isShared(): Promise<boolean> {
    const { held = [], pending = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
    return [...held, ...pending].filter(({ name }) => name === lockName(this.id)).length > 1;
  }

  private async request(): Promise<void> {
    this.current?.abort();
    const { signal } = (this.current = new AbortController());
    this.isGuest = false;
    let isHeld = false;
    const hold = async (): Promise<void> => {
      if (signal.aborted) return;
      isHeld = true;
      this.become(false);
      await new Promise((release) => signal.addEventListener('abort', release));
    };
    navigator.locks?.request(lockName(this.id), { signal }, hold).catch(() => {});
    if ((await this.isShared()) && !isHeld && !signal.aborted) this.become(true);
  }

  private become(isGuest: boolean): void {
    this.isGuest = isGuest;
    this.onChange();
  }
}
