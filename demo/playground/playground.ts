// playground.html: joins the editor, the preview, the drafts and the ways out.
import { download } from '../../src/export/menu/kinds.js';
import { announceMenu, chooseKind } from '../../src/export/menu/menu.js';
import { Workspace } from './drafts/workspace.js';
import { Editor } from './editor/editor.js';
import { PreviewFrame } from './editor/frame.js';
import { copyHandout, showHandout } from './exports/dialog.js';
import { EXTRAS, libraryText } from './exports/library.js';
import { wholePage } from './exports/page.js';
import { Outgoing } from './exports/serialize.js';
import { frameLine, LOST_SOMETHING, shareLink, snippet } from './exports/texts.js';
import { byId } from './shared/dom.js';
import { addressOf } from './shared/files.js';
import { listed } from './shared/text.js';
import { say, sayTrouble } from './status.js';

const editor: Editor = new Editor({
  parent: byId('editor'),
  problemList: byId('problems'),
  addresses: () => desk.files.map(addressOf),
  onEdit: () => workspace.saveEdit(),
});

const preview: PreviewFrame = new PreviewFrame(byId('preview'), {
  onRemarks: (remarks) => editor.mark(remarks),
  onDrop: (files) => workspace.addFiles(files),
});

const workspace = new Workspace(editor, preview);
const { desk } = workspace;

const waysOut: Record<string, () => unknown> = {
  snippet: () => showHandout(snippet(editor.text, desk.files)),
  share: async () => showHandout(await shareLink(editor.text, desk.files)),
  embed: async () => showHandout(await frameLine(editor.text, desk.files)),
  copy: copyHandout,
  async download() {
    say('Packing…');
    const outgoing = new Outgoing(editor.text);
    const { page, outside } = await wholePage(outgoing, desk.files);
    download(page, 'scene.html');
    const result = outside.length
      ? `Saved scene.html without ${listed(outside)}, so it is not whole offline. Drop those files here, use them by name, and download again.`
      : 'Saved scene.html. It works offline, with nothing beside it.';
    say(outgoing.lostSomething ? `${result} ${LOST_SOMETHING}` : result, outside.length > 0);
  },
  async save() {
    if (workspace.preview.isHeld) throw Error('There is no picture to save until you press Draw it.');
    const kind = await chooseKind(byId('save'));
    if (!kind) return;
    const name = `scene.${kind.ending}`;
    say(`Making ${name}…`);
    // Its progress shows there, and on a phone the picture is far from this button.
    if (kind.type.startsWith('video/')) byId('preview').scrollIntoView({ block: 'nearest' });
    const { file, failure, lacks } = await preview.makeFile(kind.type);
    if (failure) throw Error(failure);
    if (!file) return say('Cancelled.');
    download(file, name);
    if (lacks.length) say(`Saved ${name} without ${listed(lacks)}, for which it is still waiting.`, true);
    else say(`Saved ${name}.`);
  },
  async library() {
    const text = await libraryText(EXTRAS);
    // The byte-order mark tells a page that declares no encoding how to read it.
    download(new Blob(['\ufeff', text], { type: 'text/javascript' }), 'gl-scene.full.js');
  },
};

announceMenu(byId('save'));
// A way out may wait long for the web, so it holds up no change of the draft.
for (const [id, action] of Object.entries(waysOut))
  byId(id).onclick = () => workspace.settled.then(action).catch(sayTrouble);
