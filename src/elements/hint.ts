import type { ReactiveController } from '@lit/reactive-element';
import type { Viewport, ViewportObserver } from './viewport.js';

const HINT_MS = 1600;
/** A reader who did not ask for it needs longer to notice it. */
const INVITATION_MS = 4000;

/** Whether the reader has turned some scene on the page, and so needs no more invitations. */
let hasLearnt = false;

/** The words over a picture on how to handle it. The first invite the reader, when their corner comes into sight. */
export class Hint implements ReactiveController, ViewportObserver {
  private badge?: HTMLElement;
  private sighting?: IntersectionObserver;

  constructor(private readonly viewport: Viewport) {
    viewport.observers.add(this);
    viewport.element.addController(this);
  }

  drawn(): void {
    const { element, driver } = this.viewport;
    const { controls } = element.node.values;
    const looks = controls === 'look';
    if (hasLearnt || this.badge || controls === 'off' || !(looks || driver!.scene.batches.size)) return;
    this.sighting = new IntersectionObserver((entries) => {
      if (entries.at(-1)!.isIntersecting && !hasLearnt)
        this.show(looks ? 'Drag to look around' : 'Drag to turn', INVITATION_MS);
    });
    this.sighting.observe((this.badge = this.viewport.addBadge('hint')));
  }

  /** A carousel may move a scene before its invitation has been seen. */
  hostConnected(): void {
    if (this.badge && !this.badge.textContent) this.sighting!.observe(this.badge);
  }

  hostDisconnected(): void {
    this.stop();
  }

  show(text: string, duration = HINT_MS): void {
    const badge = (this.badge ??= this.viewport.addBadge('hint'));
    this.stop();
    badge.textContent = text;
    badge.animate({ opacity: [1, 1, 1, 1, 1, 0] }, duration);
  }

  /** The reader has turned the scene. */
  dismiss(): void {
    hasLearnt = true;
    this.stop();
  }

  private stop(): void {
    this.sighting?.disconnect();
    for (const fading of this.badge?.getAnimations() ?? []) fading.cancel();
  }
}
