/** Follows the one element that a tag takes its content from, through an event and through edits. */
export class ElementWatcher {
  private readonly observer: MutationObserver;
  private element?: Element;

  constructor(
    private readonly event: string,
    private readonly edits: MutationObserverInit,
    private readonly changed: () => void,
  ) {
    this.observer = new MutationObserver(changed);
  }

  /** Turns to another element, or to none. */
  watch(element?: Element): void {
    if (element === this.element) return;
    this.observer.disconnect();
    this.element?.removeEventListener(this.event, this.changed);
    this.element = element;
    if (!element) return;
    element.addEventListener(this.event, this.changed);
    this.observer.observe(element, this.edits);
  }
}
