// A model in a data: URL would fill many screens, and bury the markup around it.
import { StateField, type Text } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';
import { make } from '../shared/dom.js';

const LONG_DATA = /(;base64,)[\w+/=]{1000}[\w+/=]*/g;

class Dots extends WidgetType {
  toDOM(): HTMLElement {
    return make('span', { title: "The file's bytes are here, but are not shown." }, '…');
  }
}

function foldsIn(doc: Text): DecorationSet {
  const fold = Decoration.replace({ widget: new Dots() });
  return Decoration.set(
    Array.from(doc.toString().matchAll(LONG_DATA), ({ 0: whole, 1: start, index }) =>
      fold.range(index + start.length, index + whole.length),
    ),
  );
}

/** Shows the bytes of each long data: URL as one sign, which the cursor steps over. */
export const foldedData = StateField.define<DecorationSet>({
  create: ({ doc }) => foldsIn(doc),
  update: (folds, { docChanged, newDoc }) => (docChanged ? foldsIn(newDoc) : folds),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
