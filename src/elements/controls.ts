import { clamp } from '../math/vectors.js';
import type { ControlsMode } from '../scene/values.js';
import { allViewports } from './all-viewports.js';
import { CameraOffsets } from './camera-offsets.js';
import type { Viewport } from './viewport.js';

/** One step of zooming, as a power of e. */
const ZOOM_STEP = 0.15;
/** A key moves as far as a drag of this share of the height. */
const KEY_STEP = 0.04;
const ARROWS: Record<string, number[] | undefined> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};
/** A pointer that went further than this many CSS pixels made a drag, not a click. */
const CLICK_SLACK = 4;
const HINT_MS = 1600;
const PRESS_EVENTS =
  'pointerdown pointermove pointerup mousedown mousemove mouseup touchstart touchmove touchend';

/** Setting one of these puts the camera there, and drops the reader's offsets. */
export const PLACES_CAMERA = ['eye', 'target', 'direction', 'viewMatrix'];

const gap = (a: MouseEvent, b: MouseEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
export const isDrag = (press: MouseEvent, move: MouseEvent): boolean => gap(press, move) > CLICK_SLACK;
const hasCommandKey = ({ ctrlKey, metaKey }: MouseEvent | KeyboardEvent): boolean => ctrlKey || metaKey;

/** Keeps an event from the page. */
export function claim(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** A link or a card around a scene would be dragged away in place of the camera. Their `dragstart` passes no canvas. */
export function refuseDragging(event: Event): void {
  if (allViewports().some(({ canvas }) => canvas.draggable && canvas.matches(':active'))) claim(event);
}

/** Turns the mouse, touch and keys on a canvas into orbit, pan, zoom and reset. */
export class Controls {
  offsets = new CameraOffsets();
  private mode: ControlsMode = 'off';
  /** The last event of each pointer that is down. */
  private readonly pointers = new Map<number, PointerEvent>();
  /** The start of the last drag or click, until the pointer moves on. Mouse and touch events end after the pointer's. */
  private pressed?: PointerEvent;
  private dragged = false;
  private listening?: AbortController;
  private hint?: HTMLElement;

  constructor(private readonly viewport: Viewport) {
    const { element } = viewport;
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
    const on = (this.mode = mode) !== 'off';
    this.pointers.clear();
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
      on ? 'Arrow keys orbit, with Shift pan. + and - zoom. Home resets.' : '',
    );
  }

  reset(): void {
    this.offsets = new CameraOffsets();
    this.viewport.cameraState.adjust = undefined;
  }

  /** Has the content framed anew, and drops the pan and the zoom. */
  reframe(): void {
    const { driver } = this.viewport;
    this.offsets.recentre();
    if (driver) driver.scene.layout++;
    driver?.invalidate();
  }

  private listen(signal: AbortSignal): void {
    const { viewport, pointers } = this;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void =>
      viewport.canvas.addEventListener(type, (event) => viewport.driver && handle(event), { signal });
    on('pointerdown', (event) => {
      this.pressed = event;
      this.dragged = false;
      if (event.defaultPrevented) return;
      pointers.set(event.pointerId, event);
      if (event.isTrusted) viewport.canvas.setPointerCapture(event.pointerId);
    });
    on('pointermove', (event) => {
      if (!pointers.size) this.pressed = undefined;
      this.drag(event);
    });
    on('pointerup', (event) => pointers.delete(event.pointerId));
    on('pointercancel', (event) => {
      pointers.delete(event.pointerId);
      this.showHint('Drag sideways to turn. Pinch to zoom.');
    });
    on('contextmenu', claim);
    for (const type of ['click', 'auxclick'] as const) on(type, (event) => this.dragged && claim(event));
    // Browsers send it also for two quick drags from one spot.
    on('dblclick', (event) => (this.dragged && event.isTrusted ? claim(event) : this.goHome()));
    on('keydown', (event) => this.press(event));
    on('wheel', (event) => this.scroll(event));
  }

  /** One pointer orbits or pans. Two pan by their middle and zoom by their distance. */
  private drag(event: PointerEvent): void {
    const { pointers, viewport, offsets } = this;
    const last = pointers.get(event.pointerId);
    if (!last) return;
    this.dragged ||= isDrag(this.pressed!, event);
    const other = [...pointers.values()].find((each) => each !== last);
    const height = viewport.canvas.getBoundingClientRect().height * (other ? 2 : 1);
    const x = (event.clientX - last.clientX) / height;
    const y = (event.clientY - last.clientY) / height;
    const orbits = !(other || event.buttons > 1 || event.shiftKey || hasCommandKey(event));
    // The browser sends the start of a vertical swipe before it takes the swipe to scroll the page.
    if (
      orbits &&
      this.mode === 'on' &&
      last.type === 'pointerdown' &&
      event.pointerType === 'touch' &&
      y * y > x * x
    )
      return;
    pointers.set(event.pointerId, event);
    if (orbits) offsets.orbit(x, y);
    else offsets.pan(x, y, viewport.cameraNow()!);
    if (other) offsets.zoom(Math.log((gap(last, other) || 1) / (gap(event, other) || 1)));
    this.applyOffsets();
  }

  private press(event: KeyboardEvent): void {
    const { key } = event;
    const arrow = ARROWS[key];
    if (hasCommandKey(event) || event.altKey || !(arrow || /^([-+=0]|Home)$/.test(key))) return;
    claim(event);
    if (key === 'Home' || key === '0') return this.goHome();
    if (!arrow) this.offsets.zoom(key === '-' ? ZOOM_STEP : -ZOOM_STEP);
    else if (event.shiftKey) this.offsets.pan(arrow[0], arrow[1], this.viewport.cameraNow()!);
    else this.offsets.orbit(arrow[0], arrow[1]);
    this.applyOffsets();
  }

  private scroll(event: WheelEvent): void {
    if (!hasCommandKey(event) && this.mode !== 'capture')
      return this.showHint('Pinch, or hold Ctrl and scroll, to zoom');
    claim(event);
    // A pinch on a touchpad arrives as many small steps, and a wheel as a few large ones.
    this.offsets.zoom(clamp(event.deltaY * (event.deltaMode ? 0.05 : 0.01), -ZOOM_STEP, ZOOM_STEP));
    this.applyOffsets();
  }

  goHome(): void {
    this.reset();
    this.reframe();
    this.announce();
  }

  /** Puts the camera at these offsets from where its attributes say. */
  setOffsets(offsets: CameraOffsets): void {
    const { viewport } = this;
    this.offsets = offsets;
    // A new function each time, since a camera is kept for as long as this stays the same.
    viewport.cameraState.adjust = (pose) => offsets.apply(pose, viewport.driver!.scene.leftHanded);
  }

  private applyOffsets(): void {
    this.setOffsets(this.offsets);
    this.announce();
  }

  private announce(): void {
    const { driver, element } = this.viewport;
    // Other views of the scene may show this camera.
    driver!.invalidate();
    element.dispatchEvent(new CustomEvent('gl-camera', { detail: element.camera }));
  }

  private showHint(text: string): void {
    const hint = (this.hint ??= this.viewport.addBadge('hint'));
    hint.textContent = text;
    for (const fading of hint.getAnimations()) fading.cancel();
    hint.animate({ opacity: [1, 1, 1, 0] }, HINT_MS);
  }
}
