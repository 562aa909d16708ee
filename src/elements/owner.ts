import type { ReadInput } from '../values/value.js';
import type { GlElement } from './element.js';
import { InputBindings } from './input-bindings.js';
import { ProblemLog } from './problem-log.js';
import { ProgressBar } from './progress-bar.js';
import type { Viewport } from './viewport.js';

/** What the tags of one scene share with the page: problems, inputs and loads. A tag with no scene has its own. */
export class Owner {
  readonly problems = new ProblemLog(this);
  readonly progress = new ProgressBar(this);
  /** What `ready` waits for. */
  readonly pending = new Set<Promise<unknown>>();
  /** The canvases that show it. */
  readonly viewports = new Set<Viewport>();
  /** Made when a value first names an input. */
  inputs?: InputBindings;
  readonly readInput: ReadInput = (name) => (this.inputs ??= new InputBindings(this.element)).read(name);

  constructor(readonly element: GlElement) {}

  /** Makes `ready` wait for something, whether it succeeds or fails. */
  wait(work: Promise<unknown>): void {
    const { pending } = this;
    if (pending.has(work)) return;
    const done = (): boolean => pending.delete(work);
    pending.add(work);
    work.then(done, done);
  }

  /** Lets go of a tag that leaves. */
  forget(tag: GlElement): void {
    this.problems.clear(tag);
    this.inputs?.users.delete(tag);
  }
}

/** Resolves once the page is parsed, `step` has run, and nothing is pending for the tag after it. */
export async function settle(tag: GlElement, step: () => void): Promise<void> {
  if (document.readyState === 'loading')
    await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
  do {
    await Promise.allSettled([tag.isConnected && tag.updateComplete, ...tag.owner.pending]);
    step();
    tag.owner.problems.flush();
  } while (tag.owner.pending.size);
}
