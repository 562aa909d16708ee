import type { Progress } from '../assets/cache.js';
import { withAttribute } from './dom.js';
import type { Owner } from './owner.js';
import type { Viewport } from './viewport.js';

const REFRESH_MS = 100;
/** A wait that ends sooner than this shows nothing. */
const USUAL_PATIENCE_MS = 800;

/** A bar on each canvas of an owner, for as long as it has waited long for a file or a subject. */
export class ProgressBar {
  private readonly waits = new Map<Promise<unknown>, { showAt: number; progress?: Progress }>();
  private readonly bars = new Map<Viewport, HTMLProgressElement>();
  private timer = 0;

  constructor(private readonly owner: Owner) {}

  track(work: Promise<unknown>, progress?: Progress, patienceMs = USUAL_PATIENCE_MS): void {
    const { waits } = this;
    if (waits.has(work)) return;
    waits.set(work, { showAt: performance.now() + patienceMs, progress });
    this.timer ||= setInterval(() => this.show(), REFRESH_MS);
    const done = (): void => {
      waits.delete(work);
      if (waits.size) return;
      clearInterval(this.timer);
      this.timer = 0;
      this.show();
    };
    work.then(done, done);
  }

  private show(): void {
    const { bars } = this;
    const waits = [...this.waits.values()];
    const isDue = waits.some(({ showAt }) => showAt <= performance.now());
    const viewports = isDue ? [...this.owner.viewports].filter(({ element }) => element.shadowRoot) : [];
    for (const [viewport, bar] of bars)
      if (!viewports.includes(viewport) && bars.delete(viewport)) bar.remove();
    const downloads = [...new Set(waits.map(({ progress }) => progress))];
    const sum = (name: keyof Progress): number =>
      downloads.reduce((total, each) => total + (each?.[name] ?? 0), 0);
    const share = sum('received') / sum('expected');
    for (const viewport of viewports) {
      const bar =
        bars.get(viewport) ??
        withAttribute(viewport.addPart('progress', 'progress'), 'aria-label', 'Loading');
      bars.set(viewport, bar);
      // With no length announced, and while a model is unpacked, the bar only shows that work goes on.
      if (share < 1) bar.value = share;
      else bar.removeAttribute('value');
    }
  }
}
