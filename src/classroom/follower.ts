import type { ReactiveController } from '@lit/reactive-element';
import type { GlInstrument } from '../elements/instrument.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';

/** Keeps an instrument in step with a scene or view, which may be off the screen, while the instrument is on it. */
export class Follower implements ReactiveController, ViewportObserver {
  viewport?: Viewport;
  private visible = false;
  private request = 0;
  private readonly sightings = new IntersectionObserver((entries) => {
    this.visible = entries.at(-1)!.isIntersecting;
    this.woken();
  });

  constructor(
    private readonly host: GlInstrument,
    private readonly panel: Element,
    private readonly show: () => void,
    /** Whether it reads the picture, which must then be drawn off the screen too. */
    private readonly readsPicture = false,
  ) {
    host.present = show;
  }

  get watching(): boolean {
    return this.visible && this.readsPicture;
  }

  follow(viewport?: Viewport): void {
    const { host } = this;
    if (host.isConnected && host.driver !== viewport?.driver) host.join(true, viewport?.driver);
    this.viewport?.observers.delete(this);
    (this.viewport = viewport)?.observers.add(this);
    this.woken();
  }

  hostConnected(): void {
    this.sightings.observe(this.panel);
  }

  hostDisconnected(): void {
    this.sightings.disconnect();
    this.visible = false;
  }

  hostUpdated(): void {
    this.show();
  }

  /** A picture was drawn, so the numbers change in the same frame. */
  drawn(): void {
    if (this.visible || !this.viewport!.driver?.moving) this.show();
  }

  woken(): void {
    if (this.visible) this.request ||= requestAnimationFrame((now) => this.frame(now));
  }

  private frame(now: number): void {
    const { viewport } = this;
    const driver = viewport?.driver;
    // The first picture starts the clock and the loads.
    if (driver && !viewport.visible && driver.advance(now) && (this.readsPicture || !viewport.started))
      viewport.drawNow();
    if (!viewport?.visible || !driver?.moving) this.show();
    this.request = 0;
    if (driver?.moving && !viewport!.visible) this.woken();
  }
}
