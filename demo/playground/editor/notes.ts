// A phone's keyboard hides the list of problems, so each also stands under its line. The style sheet says when.
import { forEachDiagnostic, setDiagnosticsEffect, type Diagnostic } from '@codemirror/lint';
import { StateField, type EditorState, type Range } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';
import { make } from '../shared/dom.js';

class Note extends WidgetType {
  constructor(private readonly mark: Diagnostic) {
    super();
  }

  override eq({ mark }: Note): boolean {
    return mark.message === this.mark.message;
  }

  toDOM(): HTMLElement {
    const note = make('div', { className: `line-note ${this.mark.severity}` }, this.mark.message);
    // Screen readers have the list.
    note.setAttribute('aria-hidden', 'true');
    return note;
  }
}

function notesFor(state: EditorState): DecorationSet {
  const notes: Range<Decoration>[] = [];
  forEachDiagnostic(state, (mark, from) =>
    notes.push(
      Decoration.widget({ widget: new Note(mark), block: true, side: 1 }).range(state.doc.lineAt(from).to),
    ),
  );
  return Decoration.set(notes, true);
}

export const lineNotes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (notes, { state, docChanged, effects }) =>
    docChanged || effects.some((effect) => effect.is(setDiagnosticsEffect)) ? notesFor(state) : notes,
  provide: (field) => EditorView.decorations.from(field),
});

/** Scrolls to the note under the line that is being typed, if it has one that shows. */
export function revealNote(view: EditorView): void {
  const { node } = view.domAtPos(view.state.selection.main.head);
  const line = (node instanceof Element ? node : node.parentElement)?.closest('.cm-line');
  const note = line?.nextElementSibling;
  if (!note?.matches('.line-note') || !note.clientHeight) return;
  note.scrollIntoView({ block: 'nearest' });
  // Where there is no room for both, the cursor wins.
  view.dispatch({ scrollIntoView: true });
}
