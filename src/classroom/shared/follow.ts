import type { ReactiveController } from '@lit/reactive-element';
import type { GlInstrument } from '../../elements/classroom-tags.js';
import type { GlViewer } from '../../elements/viewer.js';

const followersOf = new WeakMap<GlViewer, Set<Follower>>();

/** A viewer is woken by every change, but asks for a frame only while it is on the screen. Its followers listen in. */
function followers(viewer: GlViewer): Set<Follower> {
  let all = followersOf.get(viewer);
  if (!all) {
    followersOf.set(viewer, (all = new Set()));
    const wake = viewer.wake.bind(viewer);
    viewer.wake = () => {
      wake();
      for (const follower of all!) follower.wake();
    };
    viewer.addEventListener('gl-frame', () => all!.forEach((follower) => follower.drawn()));
  }
  return all;
}

/** Keeps an instrument in step with a scene or view, which may be off the screen, while the instrument is on it. */
export class Follower implements ReactiveController {
  viewer?: GlViewer;
  private visible = false;
  private request = 0;
  private readonly sightings = new IntersectionObserver((entries) => {
    this.visible = entries.at(-1)!.isIntersecting;
    this.wake();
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

  follow(viewer?: GlViewer): void {
    const { host } = this;
    if (host.isConnected && host.scene !== viewer?.scene) host.join(true, viewer?.scene);
    if (this.viewer) followers(this.viewer).delete(this);
    if ((this.viewer = viewer)) followers(viewer).add(this);
    this.wake();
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
    if (this.visible || !this.viewer!.scene?.moving) this.show();
  }

  wake(): void {
    if (this.visible) this.request ||= requestAnimationFrame((now) => this.frame(now));
  }

  private frame(now: number): void {
    const { viewer } = this;
    const scene = viewer?.scene;
    // The first picture starts the clock and the loads.
    if (scene && !viewer.visible && scene.advance(now) && (this.readsPicture || !viewer.started))
      viewer.drawNow();
    if (!viewer?.visible || !scene?.moving) this.show();
    this.request = 0;
    if (scene?.moving && !viewer!.visible) this.wake();
  }
}
