import { isDrag } from '../elements/controls.js';

const isSideways = (start: PointerEvent, move: PointerEvent): boolean =>
  Math.abs(move.clientX - start.clientX) > Math.abs(move.clientY - start.clientY);

/**
 * A range input jumps to a finger as soon as it lands, before the browser knows that the finger has come to scroll.
 * This holds the value back until the finger moves sideways or ends as a tap.
 */
export class SwipeGuard {
  /** The start of a touch that is not known to be meant for the input, and the value that it asks for. */
  private doubted?: { start: PointerEvent; value?: number };

  constructor(input: HTMLInputElement, tapped: (value: number) => void) {
    input.addEventListener('pointerdown', (start) => {
      this.doubted = start.pointerType === 'mouse' ? undefined : { start };
    });
    input.addEventListener('pointermove', (move) => {
      const start = this.doubted?.start;
      if (start && isDrag(start, move) && isSideways(start, move)) this.doubted = undefined;
    });
    // A browser cancels the pointer of a swipe that it takes, so one that goes up was not that.
    input.addEventListener('pointerup', () => {
      const value = this.doubted?.value;
      this.doubted = undefined;
      if (value !== undefined) tapped(value);
    });
    // A screen reader sets the value with no pointer, so the doubt ends just after the swipe.
    for (const type of ['touchend', 'touchcancel'])
      input.addEventListener(type, () => {
        const ended = this.doubted;
        setTimeout(() => this.doubted === ended && (this.doubted = undefined));
      });
  }

  /** Takes a new value of the input, and says whether it must wait. */
  holds(value: number): boolean {
    if (this.doubted) this.doubted.value = value;
    return !!this.doubted;
  }
}
