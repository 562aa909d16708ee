import { clamp } from '../../math/vectors.js';
import type { SceneNode } from '../../scene/node.js';
import { scalar } from '../../scene/read.js';
import { angles, keyword, number, text, vector } from '../../values/kinds.js';
import type { Numeric } from '../../values/value.js';
import { attribute, type NumberInput, type VectorInput } from '../attribute.js';
import { announceValue } from '../find-input.js';
import { GlInstrument } from '../instrument.js';
import type { Cause } from '../markup.js';
import type { SubjectName } from '../slots.js';

/**
 * A guided sequence of `<gl-step>`s, beside a scene or inside it.
 *
 * @tag gl-steps
 * @fires input - The reader went to another step.
 * @fires change - The same.
 * @csspart panel - The box around it all.
 * @csspart pager - The two buttons and the count.
 * @csspart previous - The button that goes back.
 * @csspart next - The button that goes on.
 * @csspart count - The number of the step, and of all.
 * @cssprop --gl-accent - The colour of the line beside the present step, while they scroll.
 * @cssprop --gl-backdrop - The colour behind it where it lies over a picture.
 */
export class GlSteps extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'steps';
  /** @internal */
  declare readonly node: SceneNode & {
    values: { for?: string | null; name?: string | null; mode: 'buttons' | 'scroll'; value: Numeric };
  };
  /** @internal Goes to the step of a new `value`. */
  declare follow?: (cause: Cause) => void;

  /** The id of the `<gl-scene>` or `<gl-view>` whose camera it moves. It may be left out inside a scene, or beside the only one in a figure. */
  @attribute(text) declare for?: string;
  /** What formulas call the index of the present step. */
  @attribute(text) declare name?: string;
  /** `buttons` shows one caption at a time. `scroll` shows all, and follows the one that is being read. */
  @attribute(keyword('buttons scroll'), 'buttons') declare mode: string;
  /** The index of the present step, from 0. Setting it goes there. */
  @attribute(number, 0, { current: (tag) => (tag.markup.live ? (tag as GlSteps).index : undefined) })
  declare value: NumberInput;

  /** @internal */
  get steps(): GlStep[] {
    return [...this.querySelectorAll<GlStep>('gl-step:not([hidden])')];
  }

  /** @internal */
  get index(): number {
    return clamp(Math.round(scalar(this.node, 'value')) || 0, 0, Math.max(0, this.steps.length - 1));
  }

  /** @internal */
  override applied(name: string, cause: Cause): void {
    if (name !== 'value' || cause === 'move') return;
    this.follow?.(cause);
    announceValue(this);
  }
}

/**
 * One stop of `<gl-steps>`. Its children are its caption, and a link to its id goes to it. What it leaves out is as
 * in the step before it.
 *
 * @tag gl-step
 */
export class GlStep extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'steps';
  /** @internal */
  declare readonly node: SceneNode & {
    values: { [Name in 'eye' | 'target' | 'fov']?: Numeric | null } & {
      set?: string | null;
      duration: Numeric;
    };
  };

  /** Where the camera stands. */
  @attribute(vector(3)) declare eye?: VectorInput;
  /** The point that the camera looks at. */
  @attribute(vector(3)) declare target?: VectorInput;
  /** The vertical angle of view, in degrees. */
  @attribute(angles(1)) declare fov?: NumberInput;
  /** Values for inputs, by name: `a: 1; b: 2`. */
  @attribute(text) declare set?: string;
  /** The seconds that the way to it takes. */
  @attribute(number, 1) declare duration: NumberInput;
}
