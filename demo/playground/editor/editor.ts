import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { html } from '@codemirror/lang-html';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { tags as tokens } from '@lezer/highlight';
import { make } from '../shared/dom.js';
import type { Remark } from '../shared/sanitize.js';
import { completions } from './completions.js';
import { foldedData } from './folds.js';
import { hoverHelp } from './help.js';
import { marksFor } from './marks.js';
import { lineNotes, revealNote } from './notes.js';
import { typingOver } from './typing.js';

const MAX_LISTED = 50;

const colours = HighlightStyle.define([
  { tag: [tokens.tagName, tokens.angleBracket], color: 'var(--code-tag)' },
  { tag: tokens.attributeName, color: 'var(--code-name)' },
  { tag: tokens.attributeValue, color: 'var(--code-value)' },
  { tag: tokens.comment, color: 'var(--muted)' },
]);

interface Options {
  parent: HTMLElement;
  problemList: HTMLElement;
  addresses(): string[];
  onEdit(): void;
}

/** The text, and the list of its problems. Tab accepts a completion, and otherwise moves the focus. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(private readonly options: Options) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightSpecialChars(),
      indentOnInput(),
      bracketMatching(),
      typingOver,
      closeBrackets(),
      html(),
      syntaxHighlighting(colours),
      // With delays, a quick typist's Tab would leave the editor.
      autocompletion({
        override: [completions(options.addresses)],
        icons: false,
        activateOnTypingDelay: 0,
        interactionDelay: 0,
      }),
      foldedData,
      hoverHelp,
      lineNotes,
      keymap.of([
        { key: 'Tab', run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Markup', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && options.onEdit()),
      // The editor would paste a dropped file's bytes as text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer?.types.includes('Files') }),
    ];
    this.view = new EditorView({ parent: options.parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts on another text, with an undo history of its own. */
  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.options.problemList.replaceChildren();
  }

  /** Adds a line at the end of the first scene, or in a new one. */
  addToScene(line: string): void {
    const { text } = this;
    const end = text.search(/<\/gl-scene/i);
    const from = end < 0 ? text.length : text.slice(0, end).trimEnd().length;
    const insert = end < 0 ? `\n<gl-scene controls>\n  ${line}\n</gl-scene>\n` : `\n  ${line}`;
    this.view.dispatch({
      changes: { from, insert },
      selection: { anchor: from + insert.length },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  mark(remarks: Remark[]): void {
    const all = marksFor(remarks, this.text);
    const marks = all.slice(0, MAX_LISTED);
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    if (this.view.hasFocus) revealNote(this.view);
    const items = marks.map((mark) => this.listItem(mark));
    if (all.length > MAX_LISTED) items.push(make('li', {}, `${all.length - MAX_LISTED} more`));
    this.options.problemList.replaceChildren(...items);
  }

  private listItem({ from, severity, message }: Diagnostic): HTMLElement {
    const { view } = this;
    const onclick = (): void => {
      view.dispatch({ selection: { anchor: Math.min(from, view.state.doc.length) }, scrollIntoView: true });
      view.focus();
    };
    const line = make('b', {}, `Line ${view.state.doc.lineAt(from).number}`);
    return make(
      'li',
      { className: severity },
      make('button', { onclick }, line, ' ', make('span', {}, message)),
    );
  }
}
