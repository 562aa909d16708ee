// A frozen page can record nothing, so a draft is marked before it is drawn, and cleared once that has gone well.
import { StoredTexts } from './stored-texts.js';

const TICK_MS = 250;
/** A tick that takes this long is a stall. */
const STALL_MS = 1000;
/** Stalls that add up to this count as a freeze, even if the page comes back. */
const FREEZE_MS = 10_000;
/** A drawn scene is cleared after this long with no stall. */
const CALM_MS = 1000;

const marks = new StoredTexts('localStorage', 'gl-scene-drawing:');

export const mayFreeze = (draftId: string): boolean => marks.get(draftId) !== undefined;

export function setMayFreeze(draftId: string, isSo: boolean): void {
  if (isSo) marks.set(draftId, '');
  else marks.delete(draftId);
}

interface Watch {
  draftId: string;
  stalled: number;
  calm: number;
}

/** Watches how the page bears the drawing of a draft. */
export class Watchdog {
  private watch?: Watch;
  private timer = 0;
  /** There is none while the page is hidden, when ticks are late anyway. */
  private lastTick?: number;

  constructor(private readonly isDrawn: () => boolean) {
    document.addEventListener('visibilitychange', () => this.tick());
    addEventListener('pagehide', () => this.tick(false));
  }

  /** Call it before the markup goes to the preview. */
  start(draftId: string): void {
    this.stop();
    this.watch = { draftId, stalled: 0, calm: 0 };
    this.timer = setInterval(() => this.tick(), TICK_MS);
    this.tick();
  }

  stop(): void {
    this.tick(false);
    this.end();
  }

  private end(): void {
    clearInterval(this.timer);
    this.watch = this.lastTick = undefined;
  }

  private tick(isShown = !document.hidden): void {
    const { watch } = this;
    if (!watch) return;
    const now = performance.now();
    const elapsed = now - (this.lastTick ?? now);
    this.lastTick = isShown ? now : undefined;
    if (elapsed >= STALL_MS) watch.stalled += elapsed;
    watch.calm = elapsed < STALL_MS && this.isDrawn() ? watch.calm + elapsed : 0;
    const [hasFrozen, isCalm] = [watch.stalled >= FREEZE_MS, watch.calm >= CALM_MS];
    // A hidden page draws nothing, and may be closed without a word.
    setMayFreeze(watch.draftId, hasFrozen || (isShown && !isCalm));
    if (hasFrozen || isCalm) this.end();
  }
}
