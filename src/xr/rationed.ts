/** The share of the time that one kind of ray casting may take. */
const SHARE = 0.05;

/** A result that is worked out in every frame while that is quick, and more rarely for a heavy scene. */
export class Rationed<T> {
  private last?: { key: unknown; result: T; goodUntil: number };

  /** A result for another `key` is of no use. */
  get(key: unknown, work: () => T): T {
    const start = performance.now();
    if (!this.last || this.last.key !== key || start >= this.last.goodUntil) {
      const result = work();
      this.last = { key, result, goodUntil: start + (performance.now() - start) / SHARE };
    }
    return this.last.result;
  }
}
