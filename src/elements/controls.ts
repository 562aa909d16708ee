import type { ControlsMode } from '../scene/values.js';
import { allViewports } from './all-viewports.js';
import type { GlElement } from './element.js';
import { Hint } from './hint.js';
import type { Cause } from './markup.js';
import { hasFailed } from './subjects.js';
import type { Viewport } from './viewport.js';

/** A pointer that went further than this many CSS pixels made a drag, not a click. */
const CLICK_SLACK = 4;
const PRESS_EVENTS =
  'pointerdown pointermove pointerup mousedown mousemove mouseup touchstart touchmove touchend';

export const gap = (a: MouseEvent, b: MouseEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
export const isDrag = (press: MouseEvent, move: MouseEvent): boolean => gap(press, move) > CLICK_SLACK;
export const hasCommandKey = ({ ctrlKey, metaKey }: MouseEvent | KeyboardEvent): boolean =>
  ctrlKey || metaKey;

/** Keeps an event from the page. */
export function claim(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** A link or a card around a scene would be dragged away in place of the camera. Their `dragstart` passes no canvas. */
export function refuseDragging(event: Event): void {
  if (allViewports().some(({ canvas }) => canvas.draggable && canvas.matches(':active'))) claim(event);
}

/** What moves a viewport's camera from where its attributes put it. */
export interface CameraHandling {
  /** Ends what the reader's last gesture set off: the camera's run, and the spin's rest. */
  settle(): void;
  /** Whether the reader has moved the camera. */
  readonly moved: boolean;
  take(event: Event): void;
  /** Follows an attribute of the viewport's own tag, or of its scene. */
  applied(tag: GlElement, name: string, cause: Cause): void;
  /** Drops all that has moved the camera. */
  reset(): void;
  /** Drops the pan and the zoom. */
  recentre(): void;
}

/**
 * Decides which of the mouse's, touch's and keys' events on a canvas are the camera's, which the browser must know at
 * once. What they do is in the subject `handling`, which loads when the reader comes near.
 */
export class Controls {
  handling?: CameraHandling;
  /** The events that came before the subject did. */
  readonly missed: Event[] = [];
  readonly hint: Hint;
  private readonly pointersDown = new Set<number>();
  /** The start of the last drag or click, until the pointer moves on. Mouse and touch events end after the pointer's. */
  private pressed?: PointerEvent;
  private dragged = false;
  private listening?: AbortController;

  constructor(private readonly viewport: Viewport) {
    const { element } = viewport;
    this.hint = new Hint(viewport);
    // Carousels and slide shows take a drag that reaches them for their own, some by its end alone.
    for (const type of PRESS_EVENTS.split(' '))
      element.addEventListener(
        type,
        (event) => this.pressed && event.target === element && event.stopPropagation(),
        { passive: true },
      );
  }

  enable(mode: ControlsMode): void {
    const { canvas } = this.viewport;
    const on = mode !== 'off';
    this.pointersDown.clear();
    this.pressed = undefined;
    this.listening?.abort();
    // A wheel listener makes scrolling wait for the script, so a scene without controls has none.
    if (on) this.listen((this.listening = new AbortController()).signal);
    canvas.className = mode;
    // A drag from it then selects no text, and starts one that `refuseDragging` ends.
    canvas.draggable = on;
    canvas.setAttribute('role', on ? 'application' : 'img');
    if (on) canvas.tabIndex = 0;
    else canvas.removeAttribute('tabindex');
    canvas.setAttribute(
      'aria-description',
      on
        ? `Arrow keys ${mode === 'look' ? 'look around' : 'orbit, with Shift pan'}. + and - zoom. Home resets.`
        : '',
    );
  }

  /** Has the content framed anew, and drops the pan and the zoom. */
  reframe(): void {
    const { driver } = this.viewport;
    this.handling?.recentre();
    if (driver) driver.scene.layout++;
    driver?.invalidate();
  }

  /** The reader's reset. */
  goHome(): void {
    this.handling?.reset();
    this.reframe();
    this.announce();
  }

  /** Tells the page that the reader has moved the camera. */
  announce(): void {
    const { element } = this.viewport;
    element.dispatchEvent(new CustomEvent('gl-camera', { detail: element.camera }));
  }

  private listen(signal: AbortSignal): void {
    const { viewport, pointersDown } = this;
    const { canvas } = viewport;
    /** `isOurs` says whether the subject gets the event. */
    const on = <Type extends keyof HTMLElementEventMap>(
      types: Type[],
      isOurs: (event: HTMLElementEventMap[Type]) => unknown,
    ): void =>
      types.forEach((type) =>
        canvas.addEventListener(type, (event) => viewport.driver && isOurs(event) && this.pass(event), {
          signal,
        }),
      );
    on(['pointerenter', 'focus'], () => true);
    on(['pointerdown'], (event) => {
      this.pressed = event;
      this.dragged = false;
      if (event.defaultPrevented) return;
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      return pointersDown.add(event.pointerId);
    });
    on(['pointermove'], (event) => {
      if (!pointersDown.size) this.pressed = undefined;
      if (!pointersDown.has(event.pointerId)) return;
      this.dragged ||= isDrag(this.pressed!, event);
      return true;
    });
    on(['pointerup', 'pointercancel'], (event) => pointersDown.delete(event.pointerId));
    on(['contextmenu'], claim);
    on(['click', 'auxclick'], (event) => this.dragged && claim(event));
    // Browsers send it also for two quick drags from one spot.
    on(['dblclick'], (event) => (this.dragged && event.isTrusted ? claim(event) : !event.defaultPrevented));
    on(['keydown'], (event) => {
      if (hasCommandKey(event) || event.altKey || !/^(Arrow.*|[-+=0]|Home)$/.test(event.key)) return;
      claim(event);
      return true;
    });
    on(['wheel'], (event) => {
      // A canvas that takes every touch, as in fullscreen, takes the plain wheel too.
      if (!hasCommandKey(event) && getComputedStyle(canvas).touchAction !== 'none')
        return this.hint.show('Pinch, or hold Ctrl and scroll, to zoom');
      claim(event);
      return true;
    });
  }

  private pass(event: Event): void {
    if (this.handling) return this.handling.take(event);
    // A chunk that has failed may come minutes later, when old gestures would make the camera jump.
    if (hasFailed('handling')) this.missed.length = 0;
    else this.missed.push(event);
    this.viewport.element.need('handling', false);
  }
}
