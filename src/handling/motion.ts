import { prefersStillness } from '../elements/playback.js';

/** One thing that goes on for a while by the page's clock. Starting it again ends what it did before. */
export class Motion {
  private step?: (seconds: number) => boolean;

  /** Calls `step` in each frame with the seconds so far, for as long as it returns true. */
  start(step: (seconds: number) => boolean): void {
    const begun = performance.now();
    const frame = (now: number): void => {
      if (this.step !== step) return;
      // Asked for first, it runs ahead of the frame that draws its changes.
      requestAnimationFrame(frame);
      if (!step(Math.max(0, now - begun) / 1000) && this.step === step) this.stop();
    };
    this.step = step;
    requestAnimationFrame(frame);
  }

  /** Takes a share from 0, at once, to 1, slowly at both ends. For a reader who asks for less motion it is 1 at once. */
  ease(duration: number, show: (share: number) => void): void {
    this.stop();
    if (!(duration > 0) || prefersStillness()) return show(1);
    this.start((seconds) => {
      const part = Math.min(1, seconds / duration);
      show(part * part * (3 - 2 * part));
      return part < 1;
    });
    show(0);
  }

  stop(): void {
    this.step = undefined;
  }
}
