import type { ReactiveController } from '@lit/reactive-element';
import { absoluteUrl } from '../assets/files.js';
import { fetchText } from '../assets/text-file.js';
import type { GlCopied } from '../elements/copied.js';
import { nameCopies } from '../elements/copy-names.js';
import { ElementWatcher } from '../elements/element-watcher.js';
import { IdBinding } from '../elements/id-binding.js';
import { Loader } from '../elements/loader.js';
import { asFault, fault, type Fault } from '../problems/fault.js';
import { COPIES } from '../scene/dirty.js';
import type { Table } from '../scene/table.js';
import { decode, readDelimited } from './csv.js';
import { checkBytes } from './limits.js';
import { readElement, readObject } from './sources.js';

/** Tells the cache's key for a table from those of other files. */
const KEY_END = '\ntable';

const download = async (key: string, signal: AbortSignal): Promise<Table> =>
  readDelimited(await fetchText(key.slice(0, -KEY_END.length), signal, checkBytes, decode), signal);

/** Keeps a tag's table that of the file, the element or the object that its `data` gives. */
export class TableController implements ReactiveController {
  private readonly bound: IdBinding;
  private readonly watcher: ElementWatcher;
  /** The element or the object that was last read, and how often `data` had been set by then. */
  private read?: [source: object | undefined, version?: number];
  private turn = 0;
  private fault?: Fault;

  constructor(private readonly tag: GlCopied) {
    const edits = { subtree: true, childList: true, characterData: true };
    this.watcher = new ElementWatcher('input', edits, () => this.readAgain());
    this.bound = new IdBinding(tag, () => this.id);
    new Loader<Table>(tag, {
      topic: 'data',
      key: () => this.url && absoluteUrl(this.url) + KEY_END,
      load: download,
      use: (table) => this.url && this.show(table, true),
    });
    tag.addController(this);
  }

  hostUpdated(): void {
    const { tag, bound } = this;
    const { data } = tag.node.values;
    this.watcher.watch(bound.element);
    const source = typeof data === 'string' ? bound.element : (data ?? undefined);
    if (this.read?.[0] !== source || this.read?.[1] !== tag.dataVersion) {
      // New rows from the same source are an animation, which the camera must not chase.
      const isNew = !tag.node.table || (source instanceof Element && source !== this.read?.[0]);
      this.read = [source, tag.dataVersion];
      tag.owner.wait(this.take(source, isNew));
    }
    tag.report('data id', bound.missing && fault('missing-table', bound.id!, bound.candidates('table,pre')));
    // The parser may be halfway through the element.
    tag.report('data rows', document.readyState !== 'loading' && this.fault);
  }

  hostDisconnected(): void {
    this.watcher.watch();
    this.read = undefined;
  }

  private get id(): string | undefined {
    const { data } = this.tag.node.values;
    return typeof data === 'string' && data.startsWith('#') ? data : undefined;
  }

  private get url(): string | undefined {
    const { data } = this.tag.node.values;
    return (typeof data === 'string' && !this.id && data) || undefined;
  }

  private readAgain(): void {
    if (this.read) this.read[1] = -1;
    this.tag.refresh();
  }

  private async take(source: object | undefined, isNew: boolean): Promise<void> {
    const turn = ++this.turn;
    let table: Table | undefined;
    let wrong: Fault | undefined;
    try {
      table = source && (await (source instanceof HTMLElement ? readElement(source) : readObject(source)));
    } catch (thrown) {
      wrong = asFault(thrown);
    }
    if (turn !== this.turn) return;
    this.fault = wrong;
    if (document.readyState === 'loading')
      document.addEventListener('readystatechange', () => this.tag.refresh(), { once: true });
    if (!this.url) this.show(table, isNew || document.readyState === 'loading');
    this.tag.refresh();
  }

  private show(table: Table | undefined, isNew: boolean): void {
    const { tag } = this;
    const { node } = tag;
    node.table = table;
    if (nameCopies(tag)) tag.markup.readAll(true);
    node.markDirty(COPIES);
    if (isNew && node.scene) node.scene.layout++;
  }
}
