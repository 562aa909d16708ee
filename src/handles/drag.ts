import { claim, isDrag } from '../elements/controls.js';
import { clamp } from '../math/vectors.js';
import { fireFormEvent } from '../widgets/dom.js';
import type { Knob } from './knob.js';
import type { HandlePoint } from './point.js';
import { Sight } from './sight.js';

/** A drag ends this many pixels short of the picture's edge, where the handle can still be taken. */
const EDGE = 6;
/** Carousels and slide shows would take these for their own. */
const KEPT_EVENTS = 'mousedown mousemove mouseup touchstart touchmove touchend pointermove pointerup';

interface Grip {
  press: PointerEvent;
  sight: Sight;
  start: number[];
  /** From the pointer to the handle's middle, in pixels. */
  offset: number[];
  /** Whether its own mesh hid it. */
  behind: boolean;
  moved?: boolean;
}

const drags = new WeakMap<Element, Drag>();

/** Moves a handle with a mouse, a pen or a finger. Each handle follows a pointer of its own. */
export class Drag {
  private grip?: Grip;
  /** Whether a pointer is down on it, or its mouse and touch events are still to end. */
  private pressed = false;

  constructor(
    private readonly point: HandlePoint,
    private readonly knob: Knob,
  ) {
    const { target } = knob;
    drags.set(point.tag, this);
    target.addEventListener('pointerdown', (event) => {
      if (event.button) return;
      event.stopPropagation();
      this.pressed = true;
      this.nearestTo(event).take(event);
    });
    target.addEventListener('pointermove', (event) => {
      this.pressed = event.buttons > 0 && this.pressed;
      this.move(event);
    });
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const)
      target.addEventListener(type, (event) => this.release(event));
    for (const type of KEPT_EVENTS.split(' '))
      target.addEventListener(type, (event) => this.pressed && event.stopPropagation(), { passive: true });
    // A press would take the focus away and select text, and a link around the scene would be dragged or followed.
    target.addEventListener('mousedown', (event) => event.preventDefault());
    target.addEventListener('click', claim);
    target.addEventListener('contextmenu', (event) => this.grip && event.preventDefault());
  }

  /** Lets go with no event, for a handle that has left its place in the page, and so hears of no release. */
  cancel(): void {
    this.grip = undefined;
    this.knob.target.classList.remove('held');
  }

  /** Targets are wider than dots and may overlap, so a press goes to the nearest dot. */
  private nearestTo({ clientX, clientY }: PointerEvent): Drag {
    const root = this.point.tag.getRootNode() as Document;
    const gap = ({ knob, grip }: Drag): number => {
      const { left, top, width, height } = knob.target.getBoundingClientRect();
      return grip ? Infinity : Math.hypot(left + width / 2 - clientX, top + height / 2 - clientY);
    };
    return root
      .elementsFromPoint(clientX, clientY)
      .flatMap((element) => drags.get(element) ?? [])
      .reduce((best, other) => (gap(other) < gap(best) ? other : best), this as Drag);
  }

  private take(press: PointerEvent): void {
    const { point, knob } = this;
    const { tag } = point;
    const sight = tag.driver && Sight.of(tag.node, tag.driver.viewport);
    if (!sight || this.grip) return;
    const pointer = this.pixelOf(press, sight);
    const start = point.now;
    const offset = sight.pixelOf(start).map((part, k) => part - pointer[k]);
    this.grip = { press, sight, start, offset, behind: !!point.track?.hides(sight, start) };
    this.pressed = true;
    if (press.isTrusted) knob.target.setPointerCapture(press.pointerId);
    knob.target.classList.add('held');
    // Keys then go to it, with no ring until one is pressed.
    knob.focus(undefined, { preventScroll: true, focusVisible: false } as FocusOptions);
  }

  private move(event: PointerEvent): void {
    const { grip, point } = this;
    const { driver, node } = point.tag;
    if (grip?.press.pointerId !== event.pointerId || !driver) return;
    // A finger that only rests on it trembles.
    if (!grip.moved && event.pointerType === 'touch' && !isDrag(grip.press, event)) return;
    // A camera or a space that follows the handle would chase it out of the picture, so only time changes them.
    const sight = (driver.moving && Sight.of(node, driver.viewport)) || grip.sight;
    const pixel = this.pixelOf(event, sight).map((part, k) =>
      clamp(part + grip.offset[k], EDGE, sight.size[k] - EDGE),
    );
    const { track, freedom } = point;
    const goal = track
      ? track.under(sight, pixel, point.now, grip.behind, (each) => freedom.holds(each))
      : sight.slide(grip.start, freedom.axes, pixel);
    if (goal && point.moveTo(goal, sight)) grip.moved = true;
  }

  private release({ pointerId }: PointerEvent): void {
    const { grip, point } = this;
    if (grip?.press.pointerId !== pointerId) return;
    this.cancel();
    // WebKit sends the click to what lies around both ends of the drag, which may be a link.
    addEventListener('click', claim, true);
    setTimeout(() => removeEventListener('click', claim, true));
    if (`${point.now}` !== `${grip.start}`) fireFormEvent(point.tag, 'change');
  }

  /** A slide show may scale the whole picture. */
  private pixelOf({ clientX, clientY }: PointerEvent, { size }: Sight): number[] {
    const { left, top, width, height } = this.point.tag.driver!.viewport.canvas.getBoundingClientRect();
    return [((clientX - left) / width) * size[0], ((clientY - top) / height) * size[1]];
  }
}
