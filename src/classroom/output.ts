import { css } from '@lit/reactive-element';
import type { GlOutput } from '../elements/tags/formulas.js';
import { clamp } from '../math/vectors.js';
import { scalar, scopeFor } from '../scene/read.js';
import { evaluate } from '../values/evaluate.js';
import { USES_TIME, usesOf } from '../values/value.js';
import { formatNumber, setText } from './dom.js';
import { Follower } from './follow.js';
import { createPanel, sceneAround } from './panel.js';
import { onlyOneNear, Reference } from './reference.js';

const MAX_DECIMALS = 15;
const SIGNIFICANT = 3;
/** What is left of 0 after rounding, as by sin(pi). */
const DUST = 1e-14;

const styles = css`
  :host,
  [part='panel'] {
    display: inline;
    margin: 0;
    direction: ltr;
    unicode-bidi: isolate;
  }
`;

function written(value: number, digits?: number): string {
  if (digits !== undefined) return formatNumber(value, clamp(Math.round(digits), 0, MAX_DECIMALS));
  const size = Math.abs(value);
  if (!(size < 10 ** SIGNIFICANT) || size < DUST) return formatNumber(value, 0);
  return `${+value.toPrecision(SIGNIFICANT)}`.replaceAll('-', '−');
}

function attach(tag: GlOutput): void {
  const panel = createPanel(tag, styles);
  const { node } = tag;

  const show = (): void => {
    const { value } = node.values;
    const numbers = new Float64Array(value?.length ?? 0);
    // Not through the node, to which a result that is not finite is a problem.
    if (value) evaluate(value, scopeFor(node), numbers);
    const parts = [...numbers].map((part) => written(part, scalar(node, 'digits')));
    setText(panel, parts.length > 1 ? `(${parts.join(', ')})` : parts.join());
  };
  const follower = new Follower(tag, panel, show);
  new Reference(tag, {
    attribute: 'for',
    tags: ['scene'],
    unnamed: () => onlyOneNear(tag, 'gl-scene'),
    // A value with no time in it needs no scene, and finds its inputs from where it stands.
    isNeeded: () => !!sceneAround(tag) || !!(usesOf(node.values.value) & USES_TIME),
    changed: (scene) => follower.follow(scene?.driver?.viewport),
  });
  tag.addController(follower);
  // A label has a backdrop of its own.
  tag.addController({ hostConnected: () => tag.closest('gl-label') && panel.classList.remove('over') });
}

export default { attach };
