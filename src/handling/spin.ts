import { findInput } from '../elements/find-input.js';
import type { GlScene } from '../elements/tags/scene.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';
import { RADIANS } from '../math/rotation.js';
import { clamp } from '../math/vectors.js';
import { REDRAW } from '../scene/dirty.js';
import { scalar } from '../scene/read.js';
import { USUAL_TURN_RATE } from '../values/words.js';
import { including, type Range } from './ranges.js';

/** It goes on this many seconds after the reader has let go. */
const REST = 3;

const startsOn = (event: Event, selector: string): boolean =>
  !!(event.composedPath()[0] as Partial<Element>).matches?.(selector);

/** `auto-rotate`. It goes by the scene's clock, and so pauses, seeks and is filmed like any other motion. */
export class Spin implements ViewportObserver {
  /** Radians a second, of the bearing. The content seems to turn the other way. */
  rate = 0;
  /** The scene's times between which its angle is zero. */
  private still: Range = [0, 0];
  private unit = 1;
  private readonly pointersDown = new Set<number>();

  /** `keep` takes over the angle so far, which then counts from zero again. */
  constructor(
    private readonly viewport: Viewport,
    private readonly keep: () => void,
  ) {
    const { element } = viewport;
    viewport.observers.add(this);
    // Handles, hotspots and sliders over the picture count too. Play must not have to wait.
    element.addEventListener('keydown', ({ key }) => key.startsWith('Arrow') && this.rest(), true);
    element.addEventListener(
      'pointerdown',
      (event) => startsOn(event, '[part=pause]') || this.hold(event),
      true,
    );
  }

  /** The scene's own time falls behind this while nothing in it moves. */
  private get now(): number {
    return (this.viewport.driver?.element as GlScene | undefined)?.currentTime ?? 0;
  }

  get angle(): number {
    const time = this.viewport.driver?.scene.time ?? 0;
    return this.pointersDown.size ? 0 : this.rate * (time - clamp(time, ...this.still));
  }

  /** Reads the attribute. */
  update(): void {
    const { element } = this.viewport;
    const { inputNames, declarations } = element.markup;
    const [name] = inputNames?.get(declarations.get('autoRotate')!) ?? [];
    const isAlone = `${element.autoRotate}`.trim().replace(/^\$/, '') === name;
    // A checkbox is a switch, and not one degree a second.
    this.unit = isAlone && findInput(element, name)[0]?.matches('[type=checkbox]') ? USUAL_TURN_RATE : 1;
    this.drawn();
  }

  /** A formula may give each frame another rate. */
  drawn(): void {
    const { element, started } = this.viewport;
    const { node } = element;
    const rate = -scalar(node, 'autoRotate') * this.unit * RADIANS || 0;
    if (rate === this.rate) return;
    if (this.angle) this.keep();
    if (started) this.restart();
    this.rate = rate;
    node.setTimed('spin', rate && REDRAW);
    node.markDirty(REDRAW);
  }

  /** Stands still for a while from now, and for `longer` seconds more. */
  rest(longer = 0): void {
    if (!this.rate) return;
    const { now } = this;
    const speed = this.viewport.driver?.playback.clock.rate ?? 0;
    if (this.angle) this.keep();
    this.still = including([now, now], now + (REST + longer) * speed);
  }

  /** Ends a rest. */
  resume(): void {
    const { now } = this;
    if (this.angle) this.keep();
    this.pointersDown.clear();
    this.still = [now, now];
  }

  /** Makes its angle zero now. A rest goes on. */
  restart(): void {
    const { now, still } = this;
    if (now < still[0] || now > still[1]) this.still = [now, now];
  }

  /** Stands still until this pointer is lifted, and rests from then on. */
  private hold({ pointerId }: PointerEvent): void {
    const listening = new AbortController();
    const release = (event: PointerEvent): void => {
      // A mesh that had the press is told of its end as the drag begins.
      if (event.pointerId !== pointerId || startsOn(event, 'gl-mesh, gl-arrow')) return;
      listening.abort();
      this.rest();
      this.pointersDown.delete(pointerId);
    };
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, release, { capture: true, signal: listening.signal });
    this.rest();
    this.pointersDown.add(pointerId);
  }
}
