import { gap } from '../elements/controls.js';

/** A tap is this short, and the second follows the first as soon. */
const TAP_MS = 350;
/** In CSS pixels: how far a finger slips in a tap, and how far apart the two may be. */
const SLIP = 10;
const SPREAD = 30;

/** Finds the double taps of a finger or a pen, for which not every browser sends `dblclick`. */
export class DoubleTap {
  /** Whether the last press was not the mouse's, so that a `dblclick` would be the same gesture again. */
  isTapping = false;
  private pressed?: PointerEvent;
  private lastTap?: PointerEvent;

  press(event: PointerEvent): void {
    this.isTapping = event.pointerType === 'touch' || event.pointerType === 'pen';
    this.pressed = this.isTapping && event.isPrimary ? event : undefined;
  }

  /** Returns whether this ends a second tap. */
  release(event: PointerEvent): boolean {
    const { pressed, lastTap } = this;
    const follows = (first: PointerEvent | undefined, second: PointerEvent, reach: number): boolean =>
      !!first && second.timeStamp - first.timeStamp < TAP_MS && gap(first, second) < reach;
    const isTap = follows(pressed, event, SLIP);
    const isSecond = isTap && follows(lastTap, pressed!, SPREAD);
    this.lastTap = isTap && !isSecond ? event : undefined;
    return isSecond;
  }
}
