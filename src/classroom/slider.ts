import { css } from '@lit/reactive-element';
import { html } from '../elements/dom.js';
import { sliderRange } from '../elements/slider-range.js';
import type { GlSlider } from '../elements/tags/classroom.js';
import { fault } from '../problems/fault.js';
import { scalar } from '../scene/read.js';
import { fireFormEvent, setText } from '../widgets/dom.js';
import { formatNumber } from '../widgets/format-number.js';
import { createPanel, fieldStyles } from '../widgets/panel.js';
import { SwipeGuard } from './swipe-guard.js';

const MAX_DECIMALS = 6;

const styles = css`
  ${fieldStyles}
  [part='input'] {
    height: 24px;
    margin: 0;
    font: inherit;
    accent-color: var(--gl-accent, #3b76d6);
    cursor: pointer;
    touch-action: pan-y;
  }
  [part='value'] {
    direction: ltr;
    flex: none;
    text-align: end;
    white-space: nowrap;
  }
`;

function decimalsOf(value: number): number {
  let decimals = 0;
  while (decimals < MAX_DECIMALS && Math.abs(+value.toFixed(decimals) - value) > 1e-9) decimals++;
  return decimals;
}

function attach(slider: GlSlider): void {
  const label = html('label', 'label');
  const input = html('input', 'input');
  const output = html('span', 'value');
  input.type = 'range';
  input.id = label.htmlFor = 'input';
  // The input tells its own value to a screen reader.
  output.setAttribute('aria-hidden', 'true');
  createPanel(slider, styles).append(label, input, output);
  slider.focus = (options) => input.focus(options);

  const show = (): void => {
    const { node } = slider;
    const { min, max, value } = sliderRange(node);
    const asked = scalar(node, 'step');
    // A power of ten, so that round numbers can be reached.
    const step = asked! > 0 ? asked! : 10 ** Math.floor(Math.log10((max - min) / 50 || 1));
    slider.report('max range', min >= max && fault('slider-range', min, max));
    slider.report('step size', asked! <= 0 && fault('slider-step'));
    Object.assign(input, { min, max, step: Number.isNaN(asked) ? 'any' : step, value });
    const decimals = Math.max(decimalsOf(step), Math.min(decimalsOf(value), decimalsOf(step) + 1));
    const widest = Math.max(...[min, max].map((end) => formatNumber(end, decimalsOf(step)).length));
    output.style.minWidth = `${Math.max(widest, 5)}ch`;
    setText(output, formatNumber(value, decimals));
    setText(label, node.values.label ?? node.values.name ?? (slider.id || 'value'));
  };

  const take = (value: number, type: string): void => {
    slider.value = value;
    show();
    fireFormEvent(slider, type);
  };
  const guard = new SwipeGuard(input, (value) => take(value, 'input'));
  for (const type of ['input', 'change'])
    input.addEventListener(type, (event) => {
      // The page hears of it from the tag, once the tag has the new value.
      event.stopPropagation();
      if (guard.holds(input.valueAsNumber)) show();
      else take(input.valueAsNumber, type);
    });
  slider.addController({ hostUpdated: show });
}

export default { attach };
