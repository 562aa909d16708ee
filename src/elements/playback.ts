import { scalar } from '../scene/read.js';
import { Clock } from '../stage/clock.js';
import type { SceneDriver } from './scene-driver.js';

/** A frame this much early still counts, since displays do not tick evenly. */
const JITTER_MS = 2;

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion)').matches;

/** A scene's clock, with its attributes, its frame rate and the reader's pause button. */
export class Playback {
  readonly clock = new Clock();
  /** Whether the reader has paused it, or asks for less motion. */
  held = prefersStillness();
  /** Set while a video is made, which moves the clock by itself. */
  isStepped = false;
  private button?: HTMLButtonElement;
  private due = 0;
  private tickedAt = -Infinity;
  /** Frames a second, smoothed over about half a second. */
  private rate = 0;
  /** What the button says. */
  private label?: string;

  constructor(private readonly driver: SceneDriver) {}

  get fps(): number {
    return performance.now() - this.tickedAt < 1000 ? Math.round(this.rate) : 0;
  }

  /** The speed that the author asks for. An input in `time` drives the clock by itself. */
  get speed(): number {
    const { root, element } = this.driver;
    const { inputNames, declarations } = element.markup;
    return root.values.paused || inputNames?.has(declarations.get('time')!) ? 0 : scalar(root, 'speed');
  }

  /** With `anew` the button is set up again, as it must be when the controls change. */
  update(anew?: boolean): void {
    const { driver, speed, held } = this;
    const { canvas } = driver.viewport;
    const label = speed && driver.animated ? (held ? 'Play' : 'Pause') : '';
    this.clock.setRate(held || this.isStepped ? 0 : speed);
    if ((label === this.label && !anew) || !(label || this.button)) return;
    const button = (this.button ??= driver.viewport.addPart('button', 'pause'));
    const toggle = (event: Event): void => {
      event.preventDefault();
      event.stopPropagation();
      this.held = !held;
      this.update();
      driver.invalidate();
    };
    button.className = button.textContent = this.label = label;
    button.hidden = !label;
    // Where the canvas takes the focus, it is the one tab stop, and Space pauses.
    button.tabIndex = -1 - canvas.tabIndex;
    button.onclick = toggle;
    button.onkeydown = canvas.onkeydown = (event) => {
      if (label && event.key === ' ') toggle(event);
    };
  }

  /** Moves the clock to a frame, once for all views. Returns false where `max-fps` skips it. */
  tick(now: number): boolean {
    const { driver, rate, due } = this;
    const gap = now - this.tickedAt;
    const interval = 1000 / (scalar(driver.root, 'maxFps') || Infinity);
    if (!gap) return true;
    if (interval && now < due - JITTER_MS) return false;
    this.due = (now - due < interval ? due : now) + interval;
    this.rate += (1000 / gap - rate) * Math.min(1, rate > 1 ? gap / 500 : 1);
    this.tickedAt = now;
    this.clock.advance(now);
    return true;
  }
}
