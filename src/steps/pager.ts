import { css } from '@lit/reactive-element';
import { claim, hasCommandKey } from '../elements/controls.js';
import { html, withAttribute } from '../elements/dom.js';
import type { GlSteps } from '../elements/tags/steps.js';
import { setText } from '../widgets/dom.js';

export const pagerStyles = css`
  [part='pager'] {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.4em;
  }
  [part='pager'] button {
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    padding: 0;
    border: 1px solid #8889;
    border-radius: 8px;
    background: none;
    color: inherit;
    cursor: pointer;
    touch-action: manipulation;
  }
  [part='pager'] button::before {
    content: '';
    width: 9px;
    height: 9px;
    border-top: 2px solid;
    border-left: 2px solid;
    transform: scaleX(var(--way)) translateX(2px) rotate(-45deg);
  }
  [part='previous'] {
    --way: var(--reading);
  }
  [part='next'] {
    --way: calc(-1 * var(--reading));
  }
  [part='pager'] button:hover {
    background: #8882;
  }
  [part='pager'] button[aria-disabled='true'] {
    background: none;
    opacity: 0.35;
    cursor: default;
  }
  [part='count'] {
    min-width: 5ch;
    direction: ltr;
    text-align: center;
    white-space: nowrap;
  }
  [part='pager'] [role='status'] {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media print {
    [part='pager'] {
      display: none;
    }
  }
`;

/** The buttons that go back and on, with their keys and what a screen reader says. */
export class Pager {
  readonly element: HTMLElement;
  private readonly previous = this.button('previous', 'Previous step', -1);
  private readonly next = this.button('next', 'Next step', 1);
  private readonly count = html('span', 'count');
  private readonly status = withAttribute(html('span'), 'role', 'status');

  constructor(
    private readonly tag: GlSteps,
    private readonly go: (index: number) => void,
  ) {
    this.element = html('div', 'pager', this.previous, this.count, this.next, this.status);
    this.element.setAttribute('role', 'group');
    this.element.setAttribute('aria-label', 'Steps');
    this.element.addEventListener('keydown', (event) => this.press(event));
  }

  /** 1 where the page reads to the right, and else -1. */
  private get reading(): number {
    return getComputedStyle(this.tag).direction === 'rtl' ? -1 : 1;
  }

  update(): void {
    const { index, steps } = this.tag;
    // Unlike a disabled button, it keeps the focus.
    this.previous.setAttribute('aria-disabled', `${index <= 0}`);
    this.next.setAttribute('aria-disabled', `${index >= steps.length - 1}`);
    this.element.style.setProperty('--reading', `${this.reading}`);
    setText(this.count, `${Math.min(index + 1, steps.length)} / ${steps.length}`);
  }

  /** Has a screen reader say the present step. */
  speak(): void {
    const { index, steps } = this.tag;
    const caption = steps[index]?.textContent!.replace(/\s+/g, ' ').trim();
    this.status.textContent = `Step ${index + 1} of ${steps.length}. ${caption}`;
  }

  private button(part: string, label: string, way: number): HTMLElement {
    const button = withAttribute(html('button', part), 'aria-label', label);
    button.addEventListener('click', (event) => {
      claim(event);
      this.goTo(this.tag.index + way);
    });
    return button;
  }

  private goTo(index: number): void {
    if (this.tag.steps[index]) this.go(index);
  }

  private press(event: KeyboardEvent): void {
    const { index, steps } = this.tag;
    const { reading } = this;
    const goals: Record<string, number | undefined> = {
      ArrowLeft: index - reading,
      ArrowRight: index + reading,
      PageUp: index - 1,
      PageDown: index + 1,
      Home: 0,
      End: steps.length - 1,
    };
    const goal = goals[event.key];
    // A slide show would take the space bar, which presses the button.
    if (event.key === ' ') event.stopPropagation();
    if (goal === undefined || hasCommandKey(event) || event.altKey) return;
    claim(event);
    this.goTo(goal);
  }
}
