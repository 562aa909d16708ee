/** Thrown where a figure would take too long, or make too large a file, as vectors. */
export class TooIntricate extends Error {}

/** Counts steps of work, so that whether a figure becomes vectors does not depend on the machine. */
export class Effort {
  constructor(private left: number) {}

  spend(steps: number): void {
    if ((this.left -= steps) < 0) throw new TooIntricate();
  }
}

/** What `make` gives, or nothing where that is too much work. */
export function ifFeasible<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch (thrown) {
    if (!(thrown instanceof TooIntricate)) throw thrown;
  }
}
