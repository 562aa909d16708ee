import { Bin } from './bin.js';
import { isBareExample, latestWork } from './choice.js';
import { Claim } from './claim.js';
import { keepFiles, readFiles, storeFile, tidyFiles } from './file-store.js';
import {
  branchOff,
  deleteDraft,
  isOverwritten,
  retryUnsavedDrafts,
  revised,
  writeDraft,
  type Draft,
  type StoredFile,
} from './store.js';
import { rememberShown } from './tab.js';

/** Files that were removed from a draft, or replaced in it. */
interface Removal {
  draftId: string;
  files: StoredFile[];
}

interface Listeners {
  /** Another draft is open. No key may be pressed between the change and this call. */
  onOpen(): void;
  onFiles(): void;
  /** The draft goes on under a new id, because another tab has the old one. */
  onCopy(): void;
  onGuest(): void;
}

export const pathsOf = (files: StoredFile[]): string[] => files.map(({ path }) => path);

/**
 * The draft that this tab shows, with its files. It is always in the store, whatever other tabs do.
 * Call the asynchronous methods one at a time; `save` may come at any moment.
 */
export class Desk {
  /** There is none until the first `open`. */
  draft!: Draft;
  files: File[] = [];
  private link = '';
  private readonly claim: Claim;
  private readonly deletions = new Bin<Draft>('deleted-drafts');
  private readonly removals = new Bin<Removal>('removed-files');

  constructor(private readonly listeners: Listeners) {
    this.claim = new Claim(listeners.onGuest);
  }

  get isGuest(): boolean {
    return this.claim.isGuest;
  }

  get lastDeleted(): Draft | undefined {
    return this.deletions.items.at(-1);
  }

  get lastRemoval(): Removal | undefined {
    return this.removals.items.filter(({ draftId }) => draftId === this.draft.id).at(-1);
  }

  /** Nothing for a file that the browser has lost. */
  fileAt(path: string): File | undefined {
    return this.files.find(({ name }) => name === path);
  }

  /** The draft that was open stays in the store, unless Examples has it too. `link` is the fragment that it came from. */
  async open(draft: Draft, link = ''): Promise<void> {
    const files = await readFiles(draft.files);
    const left: Draft | undefined = this.draft;
    this.link = link;
    // Opening it again would cost the editor's undo history.
    if (left?.id === draft.id) return this.keepText();
    if (left && isBareExample(left)) deleteDraft(left);
    this.draft = draft;
    this.files = files;
    this.keepText();
    this.listeners.onOpen();
  }

  save(changes: Partial<Draft>): void {
    if (this.isGuest || isOverwritten(this.draft)) this.goOnInCopy();
    this.draft = revised(this.draft, changes);
    this.link = '';
    this.keepText();
  }

  /** Puts back what another tab has deleted or written over, and stores what found no room before. */
  async keep(): Promise<void> {
    this.keepText();
    retryUnsavedDrafts();
    await keepFiles(this.draft.files, this.files);
    await tidyFiles();
  }

  /** Opens the latest of the other drafts in its place. */
  async delete(): Promise<void> {
    if (await this.claim.isShared())
      throw Error('This draft is open in another tab, so it was not deleted. Close it there first.');
    this.deletions.add(this.draft);
    deleteDraft(this.draft);
    await this.open(latestWork());
  }

  async restoreDraft(draft: Draft): Promise<void> {
    await this.open(draft);
    this.deletions.remove(draft);
  }

  /** A file takes the place of one with the same path. */
  async addFiles(files: File[]): Promise<void> {
    const byPath = new Map(files.map((file) => [file.name, file]));
    const stored = await Promise.all([...byPath.values()].map((file) => storeFile(file)));
    await this.replaceFiles([...byPath.keys()], stored);
  }

  removeFile(path: string): Promise<void> {
    return this.replaceFiles([path], []);
  }

  async restoreFiles(removal: Removal): Promise<void> {
    const { files } = removal;
    this.removals.remove(removal);
    if ((await readFiles(files)).length < files.length)
      throw Error('That cannot be undone: the browser no longer has the file. Add it again.');
    this.saveFiles(pathsOf(files), files);
    await this.showFiles();
  }

  private async replaceFiles(paths: string[], added: StoredFile[]): Promise<void> {
    const gone = this.draft.files.filter(({ path }) => paths.includes(path) && this.fileAt(path));
    this.saveFiles(paths, added);
    if (gone.length) this.removals.add({ draftId: this.draft.id, files: gone });
    await this.showFiles();
  }

  private saveFiles(paths: string[], added: StoredFile[]): void {
    this.save({ files: [...this.draft.files.filter(({ path }) => !paths.includes(path)), ...added] });
  }

  private async showFiles(): Promise<void> {
    this.files = await readFiles(this.draft.files);
    this.listeners.onFiles();
  }

  private keepText(): void {
    if (isOverwritten(this.draft)) this.goOnInCopy();
    writeDraft(this.draft);
    rememberShown(this.draft, this.link);
    this.claim.take(this.draft.id);
  }

  private goOnInCopy(): void {
    const { id } = this.draft;
    this.draft = branchOff(this.draft);
    for (const removal of this.removals.items) if (removal.draftId === id) removal.draftId = this.draft.id;
    this.removals.fill(this.removals.items);
    this.listeners.onCopy();
  }
}
