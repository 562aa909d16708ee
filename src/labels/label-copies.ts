import { html } from '../elements/dom.js';
import { watchTheme } from '../elements/page-colors.js';
import type { GlLabel } from '../elements/tags/label.js';
import type { GlOutput } from '../elements/tags/formulas.js';
import { fault } from '../problems/fault.js';
import { setText } from '../widgets/dom.js';
import { matchStyles } from '../widgets/match-styles.js';
import { outputText } from './output-text.js';

export const MAX_LABEL_COPIES = 2000;

/** A copy of a label's content, with a plain span for each output. Other tags of ours are left out. */
function inertCopy(node: Node): Node {
  const name = (node as Element).localName ?? '';
  if (name === 'gl-output') return html('span', 'output');
  if (name.startsWith('gl-')) return html('template');
  const copy = node.cloneNode();
  for (const child of node.childNodes) copy.appendChild(inertCopy(child));
  return copy;
}

/** The boxes of a label that has copies. They stand in its shadow root, and inherit all its styles. */
export class LabelCopies {
  private boxes: { box: HTMLElement; texts: HTMLElement[] }[] = [];
  private pattern?: HTMLElement;
  private outputs: GlOutput[] = [];
  private readonly edits = new MutationObserver((records) => this.noteEdits(records));

  constructor(private readonly label: GlLabel) {
    this.edits.observe(label, { subtree: true, childList: true, characterData: true, attributes: true });
    watchTheme(label, () => this.forget());
    label.addController({ hostDisconnected: () => this.forget() });
  }

  /** A box for each of so many instances, with its text as it is now. */
  update(count: number): HTMLElement[] {
    const { label } = this;
    this.noteEdits(this.edits.takeRecords());
    label.report('boxes', count > MAX_LABEL_COPIES && fault('limit', MAX_LABEL_COPIES, 'copies of a label'));
    count = Math.min(count, MAX_LABEL_COPIES);
    for (const { box } of this.boxes.splice(this.pattern ? count : 0)) box.remove();
    while (this.boxes.length < count) {
      const box = (this.pattern ??= this.makePattern()).cloneNode(true) as HTMLElement;
      this.boxes.push({ box, texts: [...box.querySelectorAll<HTMLElement>('[part=output]')] });
      label.shadowRoot!.append(box);
    }
    return this.boxes.map(({ box, texts }, instance) => {
      texts.forEach((text, k) => setText(text, outputText(this.outputs[k], label.node, instance)));
      return box;
    });
  }

  private noteEdits(records: MutationRecord[]): void {
    const isContent = ({ target, attributeName }: MutationRecord): boolean =>
      target !== this.label || !attributeName || attributeName === 'class';
    if (records.some(isContent)) this.forget();
  }

  private forget(): void {
    if (this.pattern) this.label.driver?.invalidate();
    this.pattern = undefined;
  }

  private makePattern(): HTMLElement {
    const { label } = this;
    const pattern = html('div', 'copy', ...[...label.childNodes].map(inertCopy));
    this.outputs = [...label.querySelectorAll<GlOutput>('gl-output')].filter(
      (output) => output.closest('gl-label') === label,
    );
    // Like the label's own content, it is not laid out meanwhile, so sizes compare as they were written.
    pattern.style.display = 'none';
    label.shadowRoot!.append(pattern);
    [...pattern.children].forEach((child, k) => {
      if (child.localName !== 'template') matchStyles(label.children[k], child);
    });
    pattern.remove();
    pattern.style.display = '';
    return pattern;
  }
}
