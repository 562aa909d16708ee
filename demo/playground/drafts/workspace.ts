import { chooseFiles } from '../../../src/assets/file-picker.js';
import type { Editor } from '../editor/editor.js';
import type { PreviewFrame } from '../editor/frame.js';
import { EXAMPLES } from '../examples.js';
import { byId } from '../shared/dom.js';
import { filesIn, onDrop } from '../shared/drops.js';
import { TABLE_NAME } from '../shared/files.js';
import { unpackLink } from '../shared/link.js';
import { listed } from '../shared/text.js';
import { say, sayTrouble } from '../status.js';
import { draftOf, latestWork, newDraft } from './choice.js';
import { showDrafts, showShelf } from './controls.js';
import { Desk, pathsOf } from './desk.js';
import { hasUnsavedFiles } from './file-store.js';
import { GuardedPreview } from './guarded-preview.js';
import { countUnreadable, isAboutDrafts, readDraft, unsavedDrafts, type Draft } from './store.js';
import { presentPlace, shownAt, type Place } from './tab.js';

const EARLIER_WORK = 'Your earlier work is under Drafts.';

/** Does to the desk what the user, the address and other tabs ask for, and has the page follow it. */
export class Workspace {
  readonly desk: Desk;
  readonly preview: GuardedPreview;
  /** Resolves once the changes that were asked for so far are made. */
  settled: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    frame: PreviewFrame,
  ) {
    const desk = (this.desk = new Desk({
      onOpen: () => {
        editor.open(desk.draft.markup);
        this.showDesk();
        this.preview.open();
      },
      onFiles: () => {
        this.showDesk();
        this.preview.restart();
      },
      onCopy() {
        if (!desk.draft.untouched)
          say('Another tab has that draft, so this one goes on in a copy. Both are under Drafts.');
      },
      onGuest: () => showDrafts(desk),
    }));
    this.preview = new GuardedPreview(frame, desk, () => editor.text);
    this.bindControls();
    this.bindWindow();
    this.goTo(presentPlace());
  }

  saveEdit(): void {
    this.desk.save({ markup: this.editor.text });
    this.preview.update();
    showDrafts(this.desk);
  }

  addFiles(files: File[]): void {
    this.change(async () => {
      if (!files.length) throw Error('No file there could be read.');
      say('Adding…');
      await this.desk.addFiles(files);
      const names = files.map(({ name }) => name);
      const advice = names.every((name) => TABLE_NAME.test(name))
        ? 'Write a name in data="…" on a mesh or a group, as in the example "A table".'
        : 'Write a name in src="…", or press Use beside it.';
      say(`Added ${listed(names)}. ${advice}`);
    });
  }

  /** Changes go one at a time. Each may have made room, or a copy. */
  private change(action?: () => unknown): void {
    this.settled = this.settled
      .then(action)
      .catch(sayTrouble)
      .then(() => this.desk.keep())
      .then(() => showDrafts(this.desk))
      .catch(sayTrouble);
  }

  private showDesk(): void {
    showDrafts(this.desk);
    showShelf(
      this.desk,
      (line) => this.editor.addToScene(line),
      (path) => this.change(() => this.removeFile(path)),
    );
  }

  private async removeFile(path: string): Promise<void> {
    say('');
    await this.desk.removeFile(path);
    // The button that had the focus is gone.
    byId('undo-remove').focus();
  }

  private async open(draft: Draft, note = '', link = ''): Promise<void> {
    say(note);
    await this.desk.open(draft, link);
    this.checkFiles();
  }

  private checkFiles(): void {
    const lost = pathsOf(this.desk.draft.files).filter((path) => !this.desk.fileAt(path));
    if (lost.length)
      throw Error(`The browser no longer has ${listed(lost)}. Add again what the scene needs.`);
  }

  /** Opens the link in the address. Without one, or with a bad one, it keeps or restores the tab's draft. */
  private goTo(place: Place): void {
    this.change(async () => {
      const markup = await unpackLink(place.fragment).catch((error: Error) => error);
      if (typeof markup === 'string')
        return this.open(
          draftOf(markup),
          `The link is open as a draft of its own. ${EARLIER_WORK}`,
          place.fragment,
        );
      const present = place.draftId ? undefined : this.desk.draft;
      await this.open(present ?? shownAt(place) ?? latestWork()).finally(() => {
        if (markup) throw markup;
      });
      if (countUnreadable())
        throw Error('Some drafts here are damaged or from a newer gl-scene. They are left as they are.');
    });
  }

  private bindControls(): void {
    const { desk } = this;
    const actions: Record<string, () => Promise<void>> = {
      new: () => this.open(newDraft(), `This is a new draft. ${EARLIER_WORK}`),
      delete: async () => {
        await desk.delete();
        say('The draft is deleted.');
        this.checkFiles();
      },
      'undo-delete': async () => {
        if (!desk.lastDeleted) return;
        await desk.restoreDraft(desk.lastDeleted);
        say('The draft is back.');
        this.checkFiles();
      },
      'undo-remove': async () => {
        const removal = desk.lastRemoval;
        if (!removal) return;
        await desk.restoreFiles(removal);
        say(`Restored ${listed(pathsOf(removal.files))}.`);
      },
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => this.change(action);
    byId('add-files').onclick = () =>
      chooseFiles(false, async (choices) => this.addFiles(await filesIn(choices)));
    onDrop((files) => this.addFiles(files));

    const examples = byId<HTMLSelectElement>('examples');
    examples.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
    examples.onchange = () => {
      const markup = EXAMPLES[examples.value];
      examples.value = '';
      this.change(() => this.open(draftOf(markup), EARLIER_WORK));
    };
    const drafts = byId<HTMLSelectElement>('drafts');
    drafts.onchange = () => {
      const id = drafts.value;
      this.change(() => this.open(readDraft(id) ?? desk.draft));
    };
  }

  private bindWindow(): void {
    // A new fragment gives this event too.
    addEventListener('popstate', () => this.goTo(presentPlace()));
    addEventListener('storage', (event) => isAboutDrafts(event) && this.change());
    // A tab that slept has missed the events of the storage.
    for (const type of ['pageshow', 'focus']) addEventListener(type, () => this.change());
    addEventListener('beforeunload', (event) => {
      if (hasUnsavedFiles() || unsavedDrafts().some(({ untouched }) => !untouched)) event.preventDefault();
    });
  }
}
