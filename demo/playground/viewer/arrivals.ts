import { addressesOf, type Address } from '../shared/addresses.js';

/** A file that takes longer gets a remark, and a photograph goes without it. */
const PATIENCE_MS = 4000;

/** Follows the `load` and `error` events of the shown markup, to tell which of its files have come. */
export class Arrivals {
  private readonly outcomes = new WeakMap<EventTarget, string[]>();
  /** When the wait for each address began. It goes on through edits, as the download does. */
  private askedAt = new Map<string, number>();

  constructor(private readonly root: HTMLElement) {
    const note = ({ target, type }: Event): unknown =>
      this.outcomes.set(target!, [...this.outcomesOf(target!), type]);
    for (const type of ['load', 'loadeddata', 'error']) root.addEventListener(type, note, true);
  }

  /** The files that have been awaited for too long. Each call also notes what is awaited now. */
  overdue(): Address[] {
    const now = performance.now();
    const awaited = this.awaited();
    this.askedAt = new Map(awaited.map(([, address]) => [address, this.askedAt.get(address) ?? now]));
    return awaited.filter(([, address]) => now - this.askedAt.get(address)! > PATIENCE_MS);
  }

  /** Makes the next wait for any file a new one. */
  allCame(): void {
    this.askedAt.clear();
  }

  /** The images and videos that the browser could not load. Our own tags say so themselves. */
  broken(): Address[] {
    return this.addresses().filter(
      ([{ ownerElement }]) =>
        ownerElement!.matches('img, video') && this.outcomesOf(ownerElement!).includes('error'),
    );
  }

  /** The addresses of each element that has had fewer outcomes than it has attributes with files. */
  private awaited(): Address[] {
    const addresses = this.addresses();
    const asking = new Map<Element, Set<Attr>>();
    for (const [attribute] of addresses)
      asking.set(
        attribute.ownerElement!,
        (asking.get(attribute.ownerElement!) ?? new Set<Attr>()).add(attribute),
      );
    return addresses.filter(
      ([{ ownerElement }]) => this.outcomesOf(ownerElement!).length < asking.get(ownerElement!)!.size,
    );
  }

  /** Nothing waits for a poster, and it sends no event. */
  private addresses(): Address[] {
    return addressesOf(this.root).filter(([{ name }]) => name !== 'poster');
  }

  private outcomesOf(target: EventTarget): string[] {
    return this.outcomes.get(target) ?? [];
  }
}
