// playground.html: joins the editor, the preview, the drafts and the ways out.
import { chooseFiles } from '../../src/assets/file-picker.js';
import { Desk, draftOf, lastDraft } from './drafts/desk.js';
import { addressOf, draftOptions, fileItem } from './drafts/lists.js';
import { countUnreadable, deleteDraft, hasUnsavedWork, readDraft, type Draft } from './drafts/store.js';
import { Editor } from './editor/editor.js';
import { PreviewFrame } from './editor/frame.js';
import { EXAMPLES } from './examples.js';
import { copyHandout, saveFile, showHandout } from './exports/dialog.js';
import { DECODERS, libraryText } from './exports/library.js';
import { wholePage } from './exports/page.js';
import { Outgoing } from './exports/serialize.js';
import { frameLine, listed, LOST_SOMETHING, shareLink, snippet } from './exports/texts.js';
import { byId } from './shared/dom.js';
import { filesIn, onDrop } from './shared/drops.js';
import { unpackLink } from './shared/link.js';

const examples = byId<HTMLSelectElement>('examples');
const drafts = byId<HTMLSelectElement>('drafts');
const desk = new Desk();

const editor = new Editor({
  parent: byId('editor'),
  problemList: byId('problems'),
  addresses: () => desk.files.map(addressOf),
  onEdit() {
    desk.save({ markup: editor.text });
    preview.show(editor.text);
    showDrafts();
  },
});

const preview = new PreviewFrame(byId('preview'), {
  onRemarks: (remarks) => editor.mark(remarks),
  onDrop: (files) => addFiles(files),
});

function say(text: string, isTrouble = false): void {
  Object.assign(byId('status'), { textContent: text, className: isTrouble ? 'trouble' : '' });
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs an action once the draft has settled, and says why if it fails. */
const attempt = (action: () => unknown): Promise<unknown> =>
  queue.then(action).catch((error: Error) => say(error.message, true));

/** Changes of the draft go one at a time. A way out may wait long for the web, so it holds nothing up. */
function change(action: () => unknown): void {
  queue = attempt(action);
}

function showDrafts(): void {
  drafts.replaceChildren(...draftOptions(desk.draft));
  byId('unsaved').hidden = !hasUnsavedWork();
}

/** After another draft is opened, or this one's files change. */
function showDesk(): void {
  const remove = (file: File) => () => change(() => desk.removeFile(file.name).then(showDesk));
  byId('files').replaceChildren(
    ...desk.files.map((file) => fileItem(file, (line) => editor.addToScene(line), remove(file))),
  );
  preview.restart(editor.text, desk.files);
  showDrafts();
}

async function open(draft: Draft, note = ''): Promise<void> {
  const lost = await desk.open(draft);
  editor.open(draft.markup);
  showDesk();
  if (lost.length) say(`The browser no longer has ${listed(lost)}. Add again what the scene needs.`, true);
  else say(note);
}

/** Opens the link in the address. Without one, or with a bad one, it keeps or restores the last draft. */
async function openAddress(): Promise<void> {
  const markup = await unpackLink(location.hash).catch((error: Error) => error);
  if (typeof markup === 'string')
    return open(draftOf(markup), 'The link is open as a draft of its own. Earlier ones are under Drafts.');
  await open(readDraft(desk.draft.id) ?? lastDraft());
  if (markup) throw markup;
  if (countUnreadable())
    say('Some drafts here are damaged or from a newer gl-scene. They are left as they are.', true);
}

function addFiles(files: File[]): void {
  change(async () => {
    if (!files.length) throw Error('No file there could be read.');
    await desk.addFiles(files);
    showDesk();
    say(`Added ${listed(files.map(({ name }) => name))}. Write a name in src="…", or press Use beside it.`);
  });
}

async function deleteOpenDraft(): Promise<void> {
  if (!confirm('Delete this draft and its files? This cannot be undone.')) return;
  await deleteDraft(desk.draft);
  await open(lastDraft(), 'The draft is deleted.');
}

const waysOut: Record<string, () => unknown> = {
  snippet: () => showHandout(snippet(editor.text, desk.files)),
  share: async () => showHandout(await shareLink(editor.text, desk.files)),
  embed: async () => showHandout(await frameLine(editor.text, desk.files)),
  copy: copyHandout,
  async download() {
    say('Packing…');
    const outgoing = new Outgoing(editor.text);
    const { page, outside } = await wholePage(outgoing, desk.files);
    saveFile('scene.html', page);
    const result = outside.length
      ? `Saved scene.html without ${listed(outside)}, so it is not whole offline. Drop those files here, use them by name, and download again.`
      : 'Saved scene.html. It works offline, with nothing beside it.';
    say(outgoing.lostSomething ? `${result} ${LOST_SOMETHING}` : result, outside.length > 0);
  },
  async png() {
    say('Drawing…');
    const { picture, lacks } = await preview.photograph();
    if (!picture) throw Error('There is no picture to save: the markup needs a <gl-scene> that draws.');
    saveFile('scene.png', picture);
    if (lacks.length) say(`Saved scene.png without ${listed(lacks)}, for which it is still waiting.`, true);
    else say('Saved scene.png.');
  },
  async library() {
    const text = await libraryText(Object.keys(DECODERS));
    // The byte-order mark tells a page that declares no encoding how to read it.
    saveFile('gl-scene.full.js', new Blob(['\ufeff', text], { type: 'text/javascript' }));
  },
};

for (const [id, action] of Object.entries(waysOut)) byId(id).onclick = () => attempt(action);
byId('delete').onclick = () => change(deleteOpenDraft);
byId('add-files').onclick = () => chooseFiles(false, (choices) => filesIn(choices).then(addFiles));
onDrop(addFiles);

examples.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
examples.onchange = () => {
  const markup = EXAMPLES[examples.value];
  examples.value = '';
  change(() => open(draftOf(markup), 'Your earlier work is under Drafts.'));
};
drafts.onchange = () => {
  const draft = readDraft(drafts.value);
  change(() => (draft ? open(draft) : showDrafts()));
};

addEventListener('storage', showDrafts);
addEventListener('hashchange', () => change(openAddress));
addEventListener('beforeunload', (event) => hasUnsavedWork() && event.preventDefault());
change(openAddress);
