import type { ReactiveController } from '@lit/reactive-element';
import { fault, type Fault } from '../problems/fault.js';
import { hadContext } from '../stage/context.js';
import { stageGpu } from '../stage/loop.js';
import { allowAnotherTry, keepsLosingContext, noteLoss } from '../stage/loss-watch.js';
import { BackOff } from './back-off.js';
import { addFallback } from './fallback.js';
import type { Viewport } from './viewport.js';

/** How often a scene that was switched off is tried again because its markup changed. */
const MAX_CHANCES = 3;

/** Those that wait for a context. */
const waiting = new Set<Recovery>();
/** A browser that refuses a context may relent without a word, so it is asked again. */
const retries = new BackOff(() => [...waiting].forEach((recovery) => recovery.decide()));
/** Whether the browser has just said no, so that a page of scenes asks only once. */
let refused = false;

function hasContext(): boolean {
  if (!refused && stageGpu()) return true;
  refused = true;
  queueMicrotask(() => (refused = false));
  return false;
}

/** Decides what becomes of a scene or view after the context was lost, restored or refused. */
export class Recovery implements ReactiveController {
  private chancesUsed = 0;
  private isSwitchedOff = false;
  private fallback?: HTMLElement;

  constructor(private readonly viewport: Viewport) {
    viewport.element.addController(this);
  }

  hostDisconnected(): void {
    waiting.delete(this);
    this.hideFallback();
  }

  /** After the frame or event that found the change, which every other scene must first hear of. */
  decideSoon(): void {
    this.viewport.element.owner.wait(Promise.resolve().then(() => this.decide()));
  }

  decide(): void {
    const { viewport } = this;
    if (hadContext()) noteLoss();
    if (!viewport.driver) viewport.halted = false;
    else if ((viewport.halted && this.isSwitchedOff) || keepsLosingContext(viewport.presenter))
      this.switchOff();
    else if (hasContext()) {
      retries.reset();
      this.resume();
    } else {
      waiting.add(this);
      this.halt(fault(hadContext() ? 'context-lost' : 'no-webgl'));
      if (hadContext()) retries.later();
    }
  }

  private halt(reason: Fault): void {
    const { viewport } = this;
    viewport.halted = true;
    viewport.element.report('draw', reason);
    if (!viewport.started) this.fallback ??= addFallback(viewport);
  }

  private resume(): void {
    const { viewport } = this;
    viewport.halted = this.isSwitchedOff = false;
    waiting.delete(this);
    viewport.element.report('draw');
    this.hideFallback();
    viewport.invalidate();
  }

  private switchOff(): void {
    const { viewport } = this;
    this.halt(fault('switched-off'));
    if (this.isSwitchedOff) return;
    this.isSwitchedOff = true;
    if (this.chancesUsed++ >= MAX_CHANCES) return;
    const edits = new MutationObserver(() => {
      edits.disconnect();
      allowAnotherTry(viewport.presenter);
      this.resume();
    });
    edits.observe(viewport.driver!.element, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }

  private hideFallback(): void {
    this.fallback?.remove();
    this.fallback = undefined;
  }
}
