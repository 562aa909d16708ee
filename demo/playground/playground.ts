// playground.html: joins the editor, the preview, the drafts and the ways out.
import { Workspace } from './drafts/workspace.js';
import { Editor } from './editor/editor.js';
import { PreviewFrame } from './editor/frame.js';
import { copyHandout, saveFile, showHandout } from './exports/dialog.js';
import { DECODERS, libraryText } from './exports/library.js';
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
    saveFile('scene.html', page);
    const result = outside.length
      ? `Saved scene.html without ${listed(outside)}, so it is not whole offline. Drop those files here, use them by name, and download again.`
      : 'Saved scene.html. It works offline, with nothing beside it.';
    say(outgoing.lostSomething ? `${result} ${LOST_SOMETHING}` : result, outside.length > 0);
  },
  async png() {
    if (workspace.preview.isHeld) throw Error('There is no picture to save until you press Draw it.');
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

// A way out may wait long for the web, so it holds up no change of the draft.
for (const [id, action] of Object.entries(waysOut))
  byId(id).onclick = () => workspace.settled.then(action).catch(sayTrouble);
