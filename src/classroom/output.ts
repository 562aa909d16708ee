import { css } from '@lit/reactive-element';
import type { GlOutput } from '../elements/tags/formulas.js';
import { outputText } from '../labels/output-text.js';
import { USES_TIME, usesOf } from '../values/value.js';
import { setText } from '../widgets/dom.js';
import { createPanel, sceneAround } from '../widgets/panel.js';
import { onlyOneNear, Reference } from '../widgets/reference.js';
import { Follower } from './follower.js';

const styles = css`
  :host,
  [part='panel'] {
    display: inline;
    margin: 0;
    direction: ltr;
    unicode-bidi: isolate;
  }
`;

function attach(tag: GlOutput): void {
  const panel = createPanel(tag, styles);
  const { node } = tag;

  const show = (): void => setText(panel, outputText(tag));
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
