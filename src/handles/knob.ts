import { css } from '@lit/reactive-element';
import { addStyles, html, withAttribute } from '../elements/dom.js';
import { clamp } from '../math/vectors.js';
import { numbers } from '../scene/read.js';
import { setText } from '../widgets/dom.js';
import { formatNumber } from '../widgets/format-number.js';
import { backdrop } from '../widgets/panel.js';
import { AXIS_NAMES } from './freedom.js';
import type { HandlePoint } from './point.js';

/** A white ring and a dark one set the dot off from any colour, and its halo says that it can be taken. */
const styles = css`
  :host {
    width: 0;
    height: 0;
    padding: 0;
    background: none !important;
    z-index: 1;
    --gl-covered-opacity: 0.55;
  }
  [part='target'] {
    --color: var(--gl-accent, #2f6fdb);
    position: absolute;
    inset: -22px;
    border-radius: 50%;
    cursor: move;
    pointer-events: auto;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
    -webkit-tap-highlight-color: transparent;
    -webkit-touch-callout: none;
    forced-color-adjust: none;
  }
  [part='target']::before,
  [part='dot'] {
    position: absolute;
    border-radius: 50%;
    background: var(--color);
    pointer-events: none;
  }
  [part='target']::before {
    content: '';
    inset: 8px;
    opacity: 0.25;
  }
  [part='target']:hover::before,
  [part='target'].held::before {
    inset: 3px;
    opacity: 0.35;
  }
  [part='dot'] {
    inset: 14px;
    border: 2px solid #fff;
    box-shadow: 0 0 0 1px #0009;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    pointer-events: none;
  }
  input:focus-visible ~ [part='dot'] {
    box-shadow:
      0 0 0 1px #0009,
      0 0 0 5px #fff,
      0 0 0 7px #000,
      0 0 0 8px #fff;
  }
  [part='label'] {
    position: absolute;
    inset: auto auto 10px 10px;
    /* At the picture's right edge it gives way, and at the top it goes below the dot. */
    transform: translate(
      min(0px, (var(--gl-picture-width) / 2 - var(--gl-label-x) - 10) * 1px - 100%),
      clamp(0px, (30 - var(--gl-picture-height) / 2 - var(--gl-label-y)) * 999px, 100% + 20px)
    );
    padding: 0 0.25em;
    border-radius: 0.35em;
    white-space: nowrap;
    unicode-bidi: plaintext;
    ${backdrop}
  }
  [part='label']:empty {
    display: none;
  }
  @media print {
    [part='target']::before {
      display: none;
    }
  }
`;

/** Four figures, with no zeros after the last decimal. */
function spoken(value: number): string {
  const decimals = clamp(3 - Math.floor(Math.log10(Math.abs(value) || 1)), 0, 20);
  return formatNumber(value, decimals).replace(/\.0+$|(\.\d*?)0+$/, '$1');
}

/** What the reader sees of a handle. To a screen reader it is a group of sliders, one for each axis that can be set. */
export class Knob {
  readonly target = withAttribute(html('div', 'target'), 'role', 'group');
  readonly sliders = AXIS_NAMES.map(() => Object.assign(html('input'), { type: 'range', step: 'any' }));
  private readonly label = withAttribute(html('span', 'label'), 'aria-hidden', 'true');
  /** The axis of the slider that is the handle's one tab stop. */
  private current = 0;

  constructor(private readonly point: HandlePoint) {
    const root = point.tag.shadowRoot!;
    addStyles(root, styles);
    this.target.append(...this.sliders, html('div', 'dot'));
    root.prepend(this.label, this.target);
  }

  /** A screen reader tells only of the slider that has the focus. */
  focus(axis = this.current, options?: FocusOptions): void {
    this.current = axis;
    this.show();
    this.sliders[this.current].focus(options);
  }

  show(): void {
    const { tag, now, axes, freedom } = this.point;
    const { node } = tag;
    const name = node.values.label || node.values.name || tag.id || 'Point';
    const color = numbers(node, 'color')?.map((part) => `${part * 100}%`);
    const { style } = this.target;
    if (color) style.setProperty('--color', `rgb(${color.slice(0, 3).join(' ')})`);
    else style.removeProperty('--color');
    setText(this.label, node.values.label ?? '');
    this.target.setAttribute('aria-label', name);
    if (!axes.includes(this.current)) this.current = axes[0];
    const focused = this.sliders.find((slider) => slider === tag.shadowRoot!.activeElement);
    this.sliders.forEach((slider, axis) => {
      const value = now[axis];
      // A slider must have ends, and room for a step.
      const room = Math.abs(value) + 10;
      const [min, max] = [freedom.min[axis], freedom.max[axis]];
      Object.assign(slider, {
        min: Math.min(value, Number.isFinite(min) ? min : value - room),
        max: Math.max(value, Number.isFinite(max) ? max : value + room),
        value,
        hidden: !axes.includes(axis),
        tabIndex: axis === this.current ? 0 : -1,
      });
      slider.setAttribute('aria-label', `${name} ${AXIS_NAMES[axis]}`);
      slider.setAttribute('aria-valuetext', `${spoken(value)}, at (${now.map(spoken).join(', ')})`);
      slider.setAttribute(
        'aria-description',
        `Arrow keys${axes.length > 2 ? ', Page Up and Page Down' : ''} move it. Home resets.`,
      );
    });
    if (focused?.hidden) this.sliders[this.current].focus({ preventScroll: true });
  }
}
