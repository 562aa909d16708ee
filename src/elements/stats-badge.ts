import type { ReactiveController } from '@lit/reactive-element';
import type { Viewport } from './viewport.js';

/** Figures that changed with every frame could not be read. */
const REFRESH_MS = 250;

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** `show="stats"`. */
export class StatsBadge implements ReactiveController {
  private readonly panel: HTMLElement;
  private writtenAt = -Infinity;

  constructor(private readonly viewport: Viewport) {
    this.panel = viewport.addBadge('stats');
    viewport.element.addEventListener('gl-frame', () => this.hostUpdated());
    viewport.element.addController(this);
  }

  hostUpdated(): void {
    const { panel, viewport } = this;
    const { driver, node } = viewport.element;
    const hidden = !driver || !node.values.show?.includes('stats');
    if (panel.hidden !== hidden) panel.hidden = hidden;
    if (hidden || (driver.moving && performance.now() - this.writtenAt < REFRESH_MS)) return;
    this.writtenAt = performance.now();
    panel.textContent = [
      `${driver.moving ? driver.playback.fps : 0} fps`,
      counted(driver.scene.batches.totals.triangles, 'triangle'),
      counted(viewport.drawCalls, 'draw call'),
    ].join(' · ');
  }
}
