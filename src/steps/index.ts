import type { GlStep, GlSteps } from '../elements/tags/steps.js';
import { captionOf } from './caption.js';
import { Sequence } from './sequence.js';

export default {
  attach: (tag: GlSteps | GlStep): void =>
    void (tag.localName === 'gl-step' ? captionOf(tag as GlStep) : new Sequence(tag as GlSteps)),
};
