// Completion of tags, attributes and values, from the manifest.
import {
  pickedCompletion,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { htmlCompletionSource } from '@codemirror/lang-html';
import { syntaxTree } from '@codemirror/language';
import type { EditorView } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { ADDRESS_ATTRIBUTES, HTML_TAGS } from '../shared/policy.js';
import { attributeInfo, tags, type AttributeInfo } from '../shared/tags.js';
import { helpFor } from './help.js';
import { isClosedValue, nameOf, startTagOf } from './syntax.js';

type Apply = (view: EditorView, option: Completion, from: number, to: number) => void;

const WORD = /^[\w-]*$/;
const REST_OF_WORD = /^[\w-]*/;
const REST_OF_ADDRESS = /^[^"'<>]*(?=["'](?:[\s/>]|$))|^[^\s"'<>]*/;

/** The text that follows a place in its line. */
const textAfter = ({ state }: EditorView, at: number): string => state.sliceDoc(at, state.doc.lineAt(at).to);

/** The cursor goes after `text`, and before `ending`. */
function put(
  view: EditorView,
  option: Completion,
  from: number,
  to: number,
  text: string,
  ending = '',
): void {
  view.dispatch({
    changes: { from, to, insert: text + ending },
    selection: { anchor: from + text.length },
    annotations: pickedCompletion.of(option),
    userEvent: 'input.complete',
    scrollIntoView: true,
  });
}

/** Takes the place of the rest of the word too, unless that is one of `neighbours`, which may stand beside it. */
const replacing =
  (restOf: RegExp, neighbours: string[] = []): Apply =>
  (view, option, from, to) => {
    const [rest] = restOf.exec(textAfter(view, to))!;
    if (neighbours.includes(rest)) put(view, option, from, to, option.label, ' ');
    else put(view, option, from, to + rest.length, option.label);
  };

/** A `<` that is typed before a word of the text does not make that word a name. */
const applyTag = replacing(/^[\w-]*(?=[^<>]*(>|=))|/);

const TAG_OPTIONS: Completion[] = [
  ...[...tags.values()].map((tag) => ({ label: tag.tagName, boost: 1, info: () => helpFor(tag) })),
  ...HTML_TAGS.map((label) => ({ label })),
].map((option) => ({ ...option, apply: applyTag }));

function attributeOption(attribute: AttributeInfo, all: AttributeInfo[]): Completion {
  const { name, kind, default: initial } = attribute;
  const apply: Apply = (view, option, from, to) => {
    const after = textAfter(view, to);
    const [rest] = REST_OF_WORD.exec(after)!;
    // It was typed right before another attribute.
    const gap = all.some((other) => other.name === rest) ? ' ' : '';
    const end = gap ? to : to + rest.length;
    const hasValue = !gap && after[rest.length] === '=';
    if (hasValue || (kind === 'toggle' && initial === 'off')) return put(view, option, from, end, name, gap);
    put(view, option, from, end, `${name}="`, `"${gap}`);
    startCompletion(view);
  };
  return { label: name, detail: initial, info: () => helpFor(attribute), apply };
}

function completeAttribute(context: CompletionContext, tag: SyntaxNode, markup: string): CompletionResult {
  const { from } = context.matchBefore(/[\w-]*/)!;
  const others = tag.getChildren('Attribute').filter((attribute) => attribute.from !== from);
  const taken = others.map((attribute) => nameOf(attribute, markup));
  const { attributes } = tags.get(nameOf(tag, markup))!;
  const options = attributes
    .filter(({ name }) => !taken.includes(name))
    .map((attribute) => attributeOption(attribute, attributes));
  return { from, options, validFor: WORD };
}

function completeValue(context: CompletionContext, info: AttributeInfo, paths: string[]): CompletionResult {
  const words = info.values ?? (info.kind === 'toggle' ? ['on', 'off'] : []);
  const isAddress = ADDRESS_ATTRIBUTES.includes(info.name);
  const { from } = context.matchBefore(isAddress ? /[^"'=]*/ : /[\w-]*/)!;
  const apply = isAddress
    ? replacing(REST_OF_ADDRESS)
    : replacing(REST_OF_WORD, info.kind === 'keywords' ? words : []);
  const options = [...words, ...(isAddress ? paths : [])].map((label) => ({ label, apply }));
  return { from, options, validFor: isAddress ? /^[^"'=]*$/ : WORD };
}

/** The language's own completions, which would leave the rest of a word standing. */
function completeHtml(context: CompletionContext, node: SyntaxNode): CompletionResult | null {
  const result = htmlCompletionSource(context);
  if (!result || !/^Attribute(Name|Value)$/.test(node.name)) return result;
  const apply = replacing(REST_OF_WORD);
  return { ...result, options: result.options.map((option) => ({ ...option, apply })) };
}

/** `addresses` gives those of the draft's files. */
export const completions =
  (addresses: () => string[]) =>
  (context: CompletionContext): CompletionResult | null => {
    const { state, pos } = context;
    const markup = state.doc.toString();
    const node = syntaxTree(state).resolveInner(pos, -1);
    const opening = context.matchBefore(/<[\w-]*/);
    if (opening && /^(TagName|StartTag|IncompleteTag)$/.test(node.name))
      return { from: opening.from + 1, options: TAG_OPTIONS, validFor: WORD };
    const tag = startTagOf(node);
    const name = tag ? nameOf(tag, markup) : '';
    if (!tag || !tags.has(name)) return completeHtml(context, node);
    if (/AttributeValue$/.test(node.name)) {
      const info = attributeInfo(name, nameOf(node.parent!, markup));
      const isPast = pos === node.to && isClosedValue(markup.slice(node.from, pos));
      return info && !isPast ? completeValue(context, info, addresses()) : null;
    }
    const wantsName = node.name === 'AttributeName' || (context.explicit && node.name === tag.name);
    return wantsName ? completeAttribute(context, tag, markup) : null;
  };
