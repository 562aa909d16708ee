import { tabMemory } from './tab.js';

const MAX_ITEMS = 50;

/** What Undo can bring back, the oldest first. It lasts as long as the tab. */
export class Bin<Item> {
  items: Item[];

  constructor(private readonly name: string) {
    this.items = tabMemory.parse<Item[]>(name) ?? [];
  }

  add(item: Item): void {
    this.fill([...this.items, item].slice(-MAX_ITEMS));
  }

  remove(item: Item): void {
    this.fill(this.items.filter((other) => other !== item));
  }

  fill(items: Item[]): void {
    tabMemory.replace(this.name, (this.items = items));
  }
}
