import type { PreviewFrame } from '../editor/frame.js';
import { make } from '../shared/dom.js';
import type { Desk } from './desk.js';
import { mayFreeze, setMayFreeze, Watchdog } from './watchdog.js';

/** Draws the desk's draft, but holds back one that froze the page until the user asks for it. */
export class GuardedPreview {
  isHeld = false;
  private readonly watchdog: Watchdog;

  constructor(
    private readonly frame: PreviewFrame,
    private readonly desk: Desk,
    private readonly markup: () => string,
  ) {
    this.watchdog = new Watchdog(() => frame.isDrawn);
  }

  /** For another draft. */
  open(): void {
    this.watchdog.stop();
    this.isHeld = mayFreeze(this.desk.draft.id);
    if (this.isHeld) this.frame.stop(this.notice());
    this.restart();
  }

  /** For other files. */
  restart(): void {
    if (this.mayDraw()) this.frame.restart(this.markup(), this.desk.files);
  }

  /** For an edit. */
  update(): void {
    if (this.mayDraw()) this.frame.show(this.markup());
  }

  private mayDraw(): boolean {
    const { id } = this.desk.draft;
    // An edit may have made a copy, which is no safer.
    if (this.isHeld) setMayFreeze(id, true);
    else this.watchdog.start(id);
    return !this.isHeld;
  }

  private notice(): HTMLElement {
    const onclick = (): void => {
      this.isHeld = false;
      this.restart();
    };
    return make(
      'div',
      { id: 'held' },
      make('p', {}, make('b', {}, 'This draft seems to have frozen the page last time.')),
      make('p', {}, 'So it is not drawn yet. Lower a large count or shorten a long formula first.'),
      make('button', { onclick, className: 'primary' }, 'Draw it'),
    );
  }
}
