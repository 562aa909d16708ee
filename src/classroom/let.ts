import { css } from '@lit/reactive-element';
import { readHead } from '../algebra/head.js';
import { html } from '../elements/dom.js';
import { loadSubject, subjects } from '../elements/subjects.js';
import type { GlLet } from '../elements/tags/formulas.js';
import { asFault, fault, type Fault } from '../problems/fault.js';
import { mathFunction } from '../values/functions.js';
import { numberList } from '../values/kinds.js';
import { parse } from '../values/parse.js';
import { compile } from '../values/terms.js';
import { fireFormEvent, setText } from '../widgets/dom.js';
import { createPanel, fieldStyles } from '../widgets/panel.js';

const styles = css`
  ${fieldStyles}
  :host {
    display: contents;
  }
  [part='panel'] {
    flex-wrap: wrap;
    row-gap: 0.2em;
  }
  [part='input'] {
    box-sizing: border-box;
    padding: 0.25em 0.5em;
    border: 1px solid #8889;
    border-radius: 4px;
    background: none;
    color: inherit;
    /* Below 16px, iOS zooms the page to the box. */
    font:
      max(1em, 16px) ui-monospace,
      monospace;
  }
  [aria-invalid='true'] {
    border-color: #e03131;
    outline-color: #e03131;
  }
  [part='message'] {
    flex: 1 1 100%;
    padding-left: 0.5em;
    border-left: 3px solid #e03131;
    font-size: 0.875em;
    direction: ltr;
    overflow-wrap: anywhere;
  }
  [part='message']:empty {
    position: absolute;
    border: 0;
  }
`;

/** Why no formula could use a definition. */
function whyUnusable({ node, id }: GlLet): Fault | undefined {
  const text = node.values.name ?? id;
  try {
    const { name, parameters } = readHead(text);
    // A function may be called v or n, since a bracket tells it from the built-in name.
    if (parameters && compile(() => mathFunction(name.toLowerCase())))
      return fault('built-in-function', name);
  } catch (thrown) {
    return asFault(thrown);
  }
}

/** Whether a formula such as `1/0` is undefined whatever any name stands for. */
const isNeverDefined = (text: string): boolean =>
  parse(numberList, text, () => undefined, subjects.algebra).fault?.code === 'not-a-number';

/** Keeps a formula from the page until all that uses it can read it. Returns the reason, if it cannot. */
function offer(tag: GlLet, text: string): Fault | undefined {
  const last = tag.value;
  tag.value = text;
  // A formula with a pole is sound, even while a point of the figure lies on that pole.
  const refusal = tag.faults?.find(({ code }) => code !== 'not-a-number' || isNeverDefined(text));
  if (refusal) tag.value = last;
  return refusal;
}

function attach(tag: GlLet): void {
  const label = html('label', 'label');
  const input = html('input', 'input');
  const message = html('div', 'message');
  const panel = createPanel(tag, styles);
  input.id = label.htmlFor = 'input';
  message.id = 'message';
  message.lang = 'en';
  message.setAttribute('aria-live', 'polite');
  input.setAttribute('aria-describedby', message.id);
  for (const name of ['autocomplete', 'autocapitalize', 'autocorrect']) input.setAttribute(name, 'off');
  input.spellcheck = false;
  panel.append(label, input, message);
  tag.focus = (options) => input.focus(options);

  let shownValue: unknown;
  let refusal: Fault | undefined;
  const explain = async (): Promise<void> => {
    input.setAttribute('aria-invalid', `${!!refusal}`);
    const messages = refusal && (await loadSubject('messages'));
    setText(message, refusal && messages ? messages.forReader(refusal, tag, input.value) : '');
  };

  input.addEventListener('input', (event) => {
    // The page hears from the tag, and only of formulas that can be used.
    event.stopPropagation();
    refusal = offer(tag, input.value);
    shownValue = tag.value;
    tag.wasSet = false;
    tag.owner.wait(explain());
    if (!refusal) fireFormEvent(tag, 'input');
  });
  input.addEventListener('change', () => fireFormEvent(tag, 'change'));
  // Slides and pages take keys such as the arrows and the space bar, and cannot see that this is a text box.
  for (const type of ['keydown', 'keypress', 'keyup'])
    input.addEventListener(
      type,
      (event) => (event as KeyboardEvent).key !== 'Escape' && event.stopPropagation(),
    );

  tag.addController({
    hostUpdated() {
      const { name, editable, label: text } = tag.node.values;
      tag.report('name use', whyUnusable(tag));
      panel.hidden = !editable;
      if (editable) tag.need('algebra');
      setText(label, text ?? `${name ?? tag.id} =`);
      // Vue sets an unchanged value in every render, which must not undo what the reader is typing.
      const isReset = tag.wasSet && !tag.shadowRoot!.activeElement;
      tag.wasSet = false;
      if (shownValue === tag.value && !isReset) return;
      input.value = `${(shownValue = tag.value) ?? ''}`;
      refusal = undefined;
      void explain();
    },
  });
}

export default { attach };
