import { carry, slide, stretch, type Gesture, type Moment } from './gestures.js';
import type { Placement } from './placement.js';
import type { Pointer, Press } from './pointers.js';

/** A thumbstick at rest may read this much. */
const DEAD_ZONE = 0.2;
/** Under a thumbstick that is fully over, in a second: radians, and powers of e. */
const STICK = { turn: 2, zoom: 1 };

/** Lets the reader's pointers move, turn and scale the content. */
export class Handling {
  /** Whether the reader has moved it at all. */
  hasMoved = false;
  /** Whether they are scaling it in this frame. */
  isScaling = false;
  private presses: Press[] = [];
  private gesture?: Gesture;

  constructor(
    private readonly session: XRSession,
    private readonly placement: Placement,
    private readonly isAr: boolean,
  ) {}

  get isPressed(): boolean {
    return this.presses.length > 0;
  }

  follow(pointers: Pointer[], moment: Moment, seconds: number): void {
    if (this.placement.surrounds) return;
    const pressed = pointers.filter(({ press }) => press).slice(0, 2);
    const presses = pressed.map(({ press }) => press!);
    if (presses.length !== this.presses.length || presses.some((press, k) => press !== this.presses[k])) {
      this.end();
      this.gesture = this.gestureOf(pressed, moment);
      this.presses = presses;
    }
    this.isScaling = presses.length > 1;
    if (this.isScaling) for (const press of presses) press.isDrag = true;
    if (presses[0]?.isDrag) {
      this.gesture!.follow(moment);
      this.hasMoved = true;
    }
    for (const { source } of pointers) this.followStick(source.gamepad, seconds);
  }

  end(): void {
    this.gesture?.end?.();
  }

  private gestureOf(pressed: Pointer[], moment: Moment): Gesture | undefined {
    const { placement } = this;
    if (pressed.length > 1) return stretch(placement, pressed, moment);
    return (
      pressed[0] && (this.isAr ? slide(placement, pressed[0], this.session) : carry(placement, pressed[0]))
    );
  }

  /** Only the way that the stick leans most counts, so that turning does not change the size. */
  private followStick(gamepad: Gamepad | undefined, seconds: number): void {
    const [, , x = 0, y = 0] = gamepad?.mapping === 'xr-standard' ? gamepad.axes : [];
    if (Math.hypot(x, y) < DEAD_ZONE) return;
    this.hasMoved = true;
    if (Math.abs(x) > Math.abs(y)) this.placement.turn += x * STICK.turn * seconds;
    else {
      this.placement.zoom *= Math.exp(-y * STICK.zoom * seconds);
      this.isScaling = true;
    }
  }
}
