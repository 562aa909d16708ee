import type { ReactiveController } from '@lit/reactive-element';
import type { GlElement } from './element.js';

const bindings = new Set<IdBinding>();
let observer: MutationObserver | undefined;

/** One observer serves all bindings, and none runs while there are none. */
function watch(root: Node): void {
  observer ??= new MutationObserver(checkAll);
  observer.observe(root, { childList: true, subtree: true, attributeFilter: ['id'] });
  document.addEventListener('readystatechange', checkAll);
}

function checkAll(): void {
  for (const binding of bindings) binding.check();
}

/**
 * Follows the element that an attribute names by id, with or without `#`, in the tag's own tree or one around it.
 * Whenever the answer changes, the host's controllers run again: make this one first, and read it in theirs.
 */
export class IdBinding implements ReactiveController {
  /** The id asked for, without `#`. */
  id?: string;
  element?: HTMLElement;
  /** Whether to report that there is no such element: never while the page is still being parsed. */
  missing = false;

  constructor(
    private readonly host: GlElement,
    private readonly wanted: () => string | null | undefined,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    const text = this.host.isConnected ? this.wanted() : undefined;
    this.id = text?.trim().replace(/^#/, '') || undefined;
    this.look();
    if (this.id) {
      bindings.add(this);
      for (const root of this.roots()) watch(root);
    } else this.hostDisconnected();
  }

  hostDisconnected(): void {
    if (!bindings.delete(this) || bindings.size) return;
    observer!.disconnect();
    document.removeEventListener('readystatechange', checkAll);
  }

  /** Looks again, and runs the host's controllers if the answer is new. */
  check(): void {
    const { element, missing } = this;
    this.look();
    if (element !== this.element || missing !== this.missing) this.host.refresh();
  }

  /** The ids of the elements that match a selector, for a message's "did you mean". */
  candidates(selector: string): string[] {
    const found = this.roots().flatMap((root) => [...root.querySelectorAll(`:is(${selector})[id]`)]);
    return found.slice(0, 200).map((element) => element.id);
  }

  private look(): void {
    const { id } = this;
    this.element = undefined;
    if (id) for (const root of this.roots()) this.element ??= root.getElementById(id) ?? undefined;
    this.missing = !!id && !this.element && document.readyState !== 'loading';
  }

  private roots(): (Document | ShadowRoot)[] {
    const roots: (Document | ShadowRoot)[] = [];
    for (let node: Node | undefined = this.host; node?.isConnected; node = (roots.at(-1) as ShadowRoot).host)
      roots.push(node.getRootNode() as ShadowRoot);
    return roots;
  }
}
