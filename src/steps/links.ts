import type { ReactiveController } from '@lit/reactive-element';
import { hasCommandKey } from '../elements/controls.js';
import type { GlSteps } from '../elements/tags/steps.js';

/** An address apart from its hash, and the id that the hash names. */
function split(address: string): [page: string, id: string] {
  const [page, ...rest] = address.split('#');
  const hash = rest.join('#');
  try {
    return [page, decodeURIComponent(hash)];
  } catch {
    return [page, hash];
  }
}

const presentId = (): string => split(location.href)[1];

function record(method: 'pushState' | 'replaceState', id: string): void {
  try {
    history[method](history.state, '', split(location.href)[0] + (id && `#${encodeURIComponent(id)}`));
  } catch {
    // A sandboxed frame may not change its address, and the steps work without.
  }
}

/** Makes each step a place in the page: for links, the back button, and an address with a hash. */
export class StepLinks implements ReactiveController {
  /** For each hash that names no step, where the reader was when they left it for one that does. */
  private readonly left = new Map<string, number>();
  private listening?: AbortController;

  constructor(
    private readonly tag: GlSteps,
    private readonly go: (index: number, reveals: boolean) => void,
  ) {
    tag.addController(this);
  }

  /** The step that the page's address names, or -1. */
  get addressed(): number {
    return this.indexOf(presentId());
  }

  hostConnected(): void {
    const { signal } = (this.listening = new AbortController());
    document.addEventListener('click', (event) => this.click(event), { signal });
    addEventListener('hashchange', (event) => this.follow(event), { signal });
  }

  hostDisconnected(): void {
    this.listening?.abort();
  }

  /** An address that names a step goes on naming the present one. Any other is the page's own. */
  keepAddress(): void {
    const { addressed, tag } = this;
    if (addressed >= 0 && addressed !== tag.index) record('replaceState', tag.steps[tag.index].id);
  }

  private indexOf(id: string): number {
    const named = id && (this.tag.getRootNode() as Document).getElementById?.(id);
    return named ? this.tag.steps.indexOf(named.closest('gl-step')!) : -1;
  }

  /** The browser would scroll the caption to the top, and the picture out of sight. */
  private click(event: MouseEvent): void {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (!link || hasCommandKey(event) || event.shiftKey || event.altKey) return;
    const [page, id] = split(link.href);
    const isHere = link.getAttribute('href')?.startsWith('#') || page === split(location.href)[0];
    const index = isHere ? this.indexOf(id) : -1;
    if (index < 0) return;
    if (this.addressed < 0) this.left.set(presentId(), this.tag.index);
    // A page that has taken the click, as a slide show does, keeps its own history.
    if (!event.defaultPrevented && id !== presentId()) record('pushState', id);
    event.preventDefault();
    this.go(index, true);
  }

  private follow({ oldURL }: HashChangeEvent): void {
    const { addressed, left } = this;
    const before = split(oldURL)[1];
    const wasStep = this.indexOf(before) >= 0;
    if (addressed >= 0 && !wasStep) left.set(before, this.tag.index);
    const index = addressed >= 0 ? addressed : wasStep ? left.get(presentId()) : undefined;
    if (index !== undefined) this.go(index, addressed >= 0);
  }
}
