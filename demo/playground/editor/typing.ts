// Completion writes quotes and end tags ahead of the cursor. Typing them all the same does not double them.
import { syntaxTree } from '@codemirror/language';
import type { EditorState, TransactionSpec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { spareEndTags } from './syntax.js';

function typedOver(state: EditorState, at: number, typed: string): TransactionSpec | undefined {
  const node = syntaxTree(state).resolveInner(at, -1);
  const value = node.name === 'AttributeValue' ? node : node.parent;
  if (value?.name === 'AttributeValue' && at === value.to - 1) {
    const quote = state.sliceDoc(value.from, value.from + 1);
    if (state.sliceDoc(at, value.to) !== quote) return;
    if (typed === quote) return { selection: { anchor: value.to } };
    // The opening quote, which comes next, brings both back.
    if (typed === '=' && at === value.from + 1) return { changes: { from: value.from, to: value.to } };
  }
  // The language would finish the end tag at once, and its name would then be typed after it.
  if (typed === '/' && state.sliceDoc(at - 1, at) === '<')
    return { changes: { from: at, insert: typed }, selection: { anchor: at + 1 } };
  const endTag = typed === '>' && /<\/[\w-]+$/.exec(state.sliceDoc(Math.max(0, at - 40), at))?.[0];
  if (!endTag || state.sliceDoc(at, at + endTag.length + 1) !== `${endTag}>`) return;
  // Of two nested groups, each needs its own.
  if (spareEndTags(state.doc.toString(), endTag.slice(2)) > 0)
    return { changes: { from: at, to: at + endTag.length }, selection: { anchor: at + 1 } };
}

export const typingOver = EditorView.inputHandler.of((view, from, to, typed) => {
  const change = from === to && !view.composing && typedOver(view.state, from, typed);
  if (change) view.dispatch(change, { userEvent: 'input.type', scrollIntoView: true });
  return !!change;
});
