/** A scene's time in seconds. It follows the page's clock, so motion does not depend on the frame rate. */
export class Clock {
  time = 0;
  /** Seconds for each real second. */
  rate = 0;
  /** When `time` was right, in the page's milliseconds. The clock stands until its first `start`. */
  private stamp = Infinity;

  start(): void {
    if (this.stamp === Infinity) this.stamp = performance.now();
  }

  advance(now = performance.now()): void {
    if (now <= this.stamp) return;
    this.time += ((now - this.stamp) / 1000) * this.rate;
    this.stamp = now;
  }

  setRate(rate: number): void {
    if (rate !== this.rate) this.advance();
    this.rate = rate;
  }

  seek(time: number): void {
    this.advance();
    this.time = time;
  }
}
