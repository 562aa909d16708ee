import { css, type ReactiveController } from '@lit/reactive-element';
import { addRules, html } from '../elements/dom.js';
import { INPUTS } from '../elements/find-input.js';
import type { GlStep, GlSteps } from '../elements/tags/steps.js';
import { fault } from '../problems/fault.js';
import { createPanel } from '../widgets/panel.js';

/** One at a time in the page, one at a time over a picture, or all in a column that scrolls. */
type Layout = 'paged' | 'over' | 'scroll';

const styles = css`
  :host([hidden]),
  [part='panel'] {
    display: none;
  }
  slot {
    display: block;
  }
  ::slotted(:first-child) {
    margin-top: 0;
  }
  ::slotted(:last-child) {
    margin-bottom: 0;
  }
`;

/** Paged captions lie on each other, so that the page below does not jump. An address that names one shows the picture above it too. */
const SCREEN_RULES: Record<Layout, (isShown: boolean) => string> = {
  paged: (isShown) =>
    `:host{grid-area:1/1;scroll-margin-top:75vh;visibility:${isShown ? 'inherit' : 'hidden'}}`,
  over: (isShown) => (isShown ? ':host{scroll-margin-top:75vh}' : ':host{display:none}'),
  scroll: (isShown) =>
    ':host{scroll-margin-top:var(--gl-step-line)}' +
    `slot{padding-inline-start:.8em;border-inline-start:3px solid ${isShown ? 'var(--gl-accent,#3b76d6)' : '#8884'}}`,
};

/** The controller of a `<gl-step>`. */
class Caption implements ReactiveController {
  private readonly setRules: (text: string) => void;
  private rules = '';

  constructor(private readonly step: GlStep) {
    createPanel(step, styles);
    this.setRules = addRules(step.shadowRoot!);
    // Its formulas matter only once the camera has them, and must not keep the scene's clock running.
    step.node.hidden = true;
    step.addController(this);
  }

  hostUpdated(): void {
    const { step } = this;
    const sequence = step.closest<GlSteps>('gl-steps');
    step.report('place', !sequence && fault('stray-step'));
    sequence?.refresh();
  }

  show(layout: Layout, present?: GlStep): void {
    const { step } = this;
    // A step that was written as <gl-step /> holds those after it.
    const rules = SCREEN_RULES[layout](step.contains(present ?? null));
    if (rules !== this.rules) this.setRules(`@media screen{${(this.rules = rules)}}`);
    // The check of a misspelt attribute updates the step for each that is written.
    if (step !== present) step.removeAttribute('aria-current');
    else if (!step.hasAttribute('aria-current')) step.setAttribute('aria-current', 'step');
  }
}

const captions = new WeakMap<GlStep, Caption>();

export function captionOf(step: GlStep): Caption {
  if (!captions.has(step)) captions.set(step, new Caption(step));
  return captions.get(step)!;
}

/** A step's caption, for where the step itself cannot be seen. A second input of the same name would move nothing. */
export function copyOfCaption(step: GlStep): HTMLElement {
  const copy = html('div', '', ...[...step.childNodes].map((child) => child.cloneNode(true)));
  for (const tag of copy.querySelectorAll(`gl-step, gl-scene, gl-view, ${INPUTS}`))
    (tag.closest('label') ?? tag).remove();
  return copy;
}
