import { Motion } from '../handling/motion.js';
import { mix } from '../math/vectors.js';
import type { Dial, Setting } from './dial.js';

/** A text box on its way shows no more figures than this. */
const FIGURES = 7;

interface Way {
  dial: Dial;
  end: Setting;
  /** Where it has numbers at both ends. */
  numbers?: [from: number[], to: number[]];
}

/** Moves inputs to a step's values. Numbers ease, the rest switch at once, and one that the reader takes is theirs. */
export class InputEasing {
  private readonly motion = new Motion();
  private listening?: AbortController;
  private isFiring = false;
  /** Puts the inputs a share of their way along, for as long as they are on it. */
  private show?: (share: number) => void;

  /** `atEnd` runs first, for a moment in which the inputs stand as they will at the end. */
  start(settings: Map<Dial, Setting>, seconds: number, atEnd: () => void): void {
    this.stop();
    const starts = [...settings].map(([dial, end]) => ({ dial, end, value: dial.value, from: dial.numbers }));
    // One slider's ends may depend on another, so all are set before any is read.
    for (const [dial, end] of settings) dial.write(end);
    const ways = new Set<Way>();
    for (const { dial, end, value, from } of starts) {
      const to = dial.numbers;
      if (dial.value !== value)
        ways.add({ dial, end, numbers: to && from?.length === to.length ? [from, to] : undefined });
    }
    atEnd();
    const { signal } = (this.listening = new AbortController());
    for (const way of ways)
      way.dial.input.addEventListener('input', () => this.isFiring || ways.delete(way), { signal });
    this.show = (share) => {
      // The page may answer an input's event by going to another step.
      for (const way of ways) if (!signal.aborted && this.move(way, share)) ways.delete(way);
      if (!ways.size && !signal.aborted) this.stop();
    };
    this.motion.ease(seconds, this.show);
  }

  /** Takes the inputs to their ends at once, so that none is left between two steps. */
  finish(): void {
    this.show?.(1);
  }

  private stop(): void {
    this.show = undefined;
    this.motion.stop();
    this.listening?.abort();
  }

  /** Returns whether it has arrived. */
  private move({ dial, end, numbers }: Way, share: number): boolean {
    const between = share < 1 && numbers && mix(...numbers, share).map((part) => +part.toPrecision(FIGURES));
    dial.write(between ? between.join(' ') : end);
    this.isFiring = true;
    dial.fire('input');
    if (!between) dial.fire('change');
    this.isFiring = false;
    return !between;
  }
}
