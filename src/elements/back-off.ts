const FIRST_WAIT_MS = 1000;
const LAST_WAIT_MS = 64_000;

/** Tries something again ever more rarely: each wait is twice the last, and after the longest it gives up. */
export class BackOff {
  private wait = FIRST_WAIT_MS;
  private timer = 0;

  constructor(private readonly retry: () => unknown) {}

  /** Says that a try has failed. Failures during one wait count as one. */
  later(): void {
    if (this.timer || this.wait > LAST_WAIT_MS) return;
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.wait *= 2;
      this.retry();
    }, this.wait);
  }

  reset(): void {
    this.wait = FIRST_WAIT_MS;
  }
}
