// The script of demo/viewer.html: what becomes of the files that the reader opens.
import { byId } from '../playground/shared/dom.js';
import { filesIn, onDrop } from '../playground/shared/drops.js';
import { Unpacker } from './archives.js';
import { Display, sampleNames } from './display.js';
import { isSideFile, modelsAmong, Opening } from './opening.js';
import { aboutNoModel, aboutRefusal } from './wording.js';

const display = new Display();
const menu = byId<HTMLSelectElement>('models');

/** What was opened last. The menu lists its models, and then the samples. */
let opened: { models: File[]; files: File[] };
let turn = 0;

function showChosen(): void {
  const model = opened.models[menu.selectedIndex];
  display.show(model ? new Opening(model, opened.files) : menu.value);
}

function offer(models: File[], files: File[]): void {
  opened = { models, files };
  menu.replaceChildren(
    ...[...models.map(({ name }) => name), ...sampleNames()].map((name) => new Option(name)),
  );
  showChosen();
}

/** Files with a model among them replace all earlier ones. Without one they go to the model on show. */
function take(files: File[]): boolean {
  const { opening } = display;
  const models = modelsAmong(files);
  if (models.length) offer(models, files);
  else if (opening && files.some((file) => isSideFile(file) || opening.hasAskedFor(file))) {
    const completed = opening.with(files);
    opened.files = completed.files;
    display.load(completed);
  }
  // The library tells a model by its bytes, whatever its name.
  else if (files.length === 1 && !isSideFile(files[0])) offer(files, files);
  else return false;
  return true;
}

async function open(chosen: File[]): Promise<void> {
  const ownTurn = ++turn;
  const unpacker = new Unpacker();
  display.note([{ level: 'warning', text: 'Opening…' }]);
  const files = await unpacker.unpackAll(chosen);
  if (ownTurn !== turn) return;
  const refusals = unpacker.refusals.map((refusal) => aboutRefusal(...refusal));
  display.note(take(files) || refusals.length ? refusals : [aboutNoModel(files)]);
}

menu.addEventListener('change', () => {
  display.note([]);
  showChosen();
});
for (const input of document.querySelectorAll<HTMLInputElement>('[type=file]')) {
  input.addEventListener('change', () => {
    filesIn([...input.files!]).then(open);
    // The same file may be chosen again, after an edit.
    input.value = '';
  });
}
onDrop(open);
offer([], []);
