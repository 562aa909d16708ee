import { gap, hasCommandKey } from '../elements/controls.js';
import { clamp, mix } from '../math/vectors.js';
import { DoubleTap } from './double-tap.js';
import { Inertia } from './inertia.js';
import { Look } from './look.js';
import { Orbit } from './orbit.js';
import { turnBy, type Moves, type Spot, type Steering } from './steering.js';

/** One step of zooming, as a power of e. */
const ZOOM_STEP = 0.15;
/** A key moves as far as a drag of this share of the height. */
const KEY_STEP = 0.04;
const ARROWS: Record<string, Spot | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** A browser that scrolls by pen has taken a stroke before it is this many CSS pixels long. */
const PEN_SLACK = 24;
const MIDDLE: Spot = [0, 0];

/** Turns the events of the mouse, touch, pen and keys into moves of the camera. */
export class Gestures {
  /** The last event of each pointer that is down. */
  private readonly pointers = new Map<number, PointerEvent>();
  private readonly taps = new DoubleTap();
  private readonly inertia: Inertia;
  private readonly orbit: Orbit;
  private readonly look: Look;

  constructor(private readonly steering: Steering) {
    this.inertia = new Inertia(steering);
    this.orbit = new Orbit(steering);
    this.look = new Look(steering);
  }

  private get moves(): Moves {
    return this.steering.looks ? this.look : this.orbit;
  }

  take(event: Event): void {
    const { type } = event;
    if (type === 'pointermove') return this.drag(event as PointerEvent);
    if (type === 'pointerup' || type === 'pointercancel') return this.release(event as PointerEvent);
    if (type === 'pointerenter') return;
    if (type === 'focus') return this.hintAtKeys();
    this.halt();
    if (type === 'pointerdown') this.press(event as PointerEvent);
    if (type === 'keydown') this.pressKey(event as KeyboardEvent);
    if (type === 'wheel') this.turnWheel(event as WheelEvent);
    if (type === 'dblclick' && !this.taps.isTapping) this.doubleClick(event as MouseEvent);
  }

  /** Ends the run after a flick. */
  halt(): void {
    this.inertia.halt();
  }

  private spotOf({ clientX, clientY }: MouseEvent): Spot {
    const { left, top, width, height } = this.steering.viewport.canvas.getBoundingClientRect();
    return [(2 * (clientX - left)) / width - 1 || 0, 1 - (2 * (clientY - top)) / height || 0];
  }

  private hintAtKeys(): void {
    const { canvas, controls } = this.steering.viewport;
    if (canvas.matches(':focus-visible')) controls.hint.show('Arrow keys turn. + and − zoom.', 3000);
  }

  private press(event: PointerEvent): void {
    // The end of an earlier press may have gone unheard, while the controls were off.
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, event);
    this.taps.press(event);
  }

  /** One pointer turns or pans. Two pan by their middle and zoom by their distance. */
  private drag(event: PointerEvent): void {
    const { pointers, moves, steering } = this;
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((each) => each !== last);
    const turns =
      !other && (steering.looks || !(event.buttons > 1 || event.shiftKey || hasCommandKey(event)));
    if (turns && this.mayScroll(last, event)) return;
    pointers.set(event.pointerId, event);
    const [from, to] = [last, event].map((each) => this.spotOf(each));
    if (other) {
      const [before, middle] = [from, to].map((spot) => mix(spot, this.spotOf(other), 0.5));
      moves.pan(before, middle);
      moves.zoom((gap(last, other) || 1) / (gap(event, other) || 1), middle);
    } else if (turns) {
      const angles = moves.anglesOf(from, to);
      this.inertia.note(event.timeStamp, angles);
      this.turn(angles);
    } else moves.pan(from, to);
  }

  /** The browser sends the start of a vertical swipe before it takes the swipe to scroll the page. */
  private mayScroll(start: PointerEvent, move: PointerEvent): boolean {
    return (
      start.type === 'pointerdown' &&
      (move.pointerType === 'touch' || (move.pointerType === 'pen' && gap(start, move) < PEN_SLACK)) &&
      Math.abs(move.clientY - start.clientY) > Math.abs(move.clientX - start.clientX) &&
      getComputedStyle(this.steering.viewport.canvas).touchAction !== 'none'
    );
  }

  private release(event: PointerEvent): void {
    const { pointers } = this;
    pointers.delete(event.pointerId);
    if (event.type === 'pointercancel')
      this.steering.viewport.controls.hint.show('Drag sideways to turn. Pinch to zoom.');
    else if (this.taps.release(event)) this.doubleClick(event);
    else if (!pointers.size) this.inertia.release(event.timeStamp);
  }

  private turn(angles: number[]): void {
    this.steering.viewport.controls.hint.dismiss();
    turnBy(this.steering, angles);
  }

  private doubleClick(event: MouseEvent): void {
    if (!this.moves.focus(this.spotOf(event))) this.steering.viewport.controls.goHome();
  }

  private pressKey({ key, shiftKey }: KeyboardEvent): void {
    const { moves, steering } = this;
    const { box, controls } = steering.viewport;
    const arrow = ARROWS[key];
    if (key === 'Home' || key === '0') return controls.goHome();
    if (!arrow) return moves.zoom(Math.exp(key === '-' ? ZOOM_STEP : -ZOOM_STEP), MIDDLE);
    // An arrow says where to look, which is the way back of a drag.
    const step = KEY_STEP * (steering.looks ? -4 : 2);
    const to: Spot = [(arrow[0] * step * box.height) / box.width, arrow[1] * step];
    if (shiftKey) moves.pan(MIDDLE, to);
    else this.turn(moves.anglesOf(MIDDLE, to));
  }

  private turnWheel(event: WheelEvent): void {
    // A pinch on a touchpad arrives as many small steps, and a wheel as a few large ones.
    const amount = clamp(event.deltaY * (event.deltaMode ? 0.05 : 0.01), -ZOOM_STEP, ZOOM_STEP);
    this.moves.zoom(Math.exp(amount), this.spotOf(event));
  }
}
