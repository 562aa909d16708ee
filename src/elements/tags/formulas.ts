import type { Fault } from '../../problems/fault.js';
import type { SceneNode } from '../../scene/node.js';
import { number, text, toggle } from '../../values/kinds.js';
import { reading } from '../../values/numeric.js';
import type { Numeric } from '../../values/value.js';
import { attribute, type NumberInput, type SwitchInput, type VectorInput } from '../attribute.js';
import { announceValue } from '../find-input.js';
import { GlInstrument } from '../instrument.js';
import type { Cause } from '../markup.js';
import type { SubjectName } from '../slots.js';
import type { GlLabel } from './label.js';

/**
 * A named value or function for formulas, anywhere on the page.
 *
 * @tag gl-let
 * @fires input - The reader typed a formula that can be used.
 * @fires change - The reader left the box after changing its formula.
 * @csspart panel - The box around it all, while it is `editable`.
 * @csspart label - Its label.
 * @csspart input - The text box.
 * @csspart message - What is wrong with the reader's formula.
 * @cssprop --gl-label-width - The least width of its label, which lines it up with sliders (4em).
 * @cssprop --gl-slider-width - Its greatest width (28em).
 * @cssprop --gl-backdrop - The colour behind it where it lies over a picture.
 */
export class GlLet extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'let';
  /** @internal */
  declare readonly node: SceneNode & {
    values: { name?: string | null; value?: string | null; editable: boolean; label?: string | null };
  };
  /** @internal What its last value made wrong in the attributes that use it. */
  declare faults?: Fault[];
  /** @internal Whether its value was set, even to what it already was, since its box last looked. */
  declare wasSet?: boolean;

  /** What formulas call it: `P`, or `f(x, y)` for a function. */
  @attribute(text) declare name?: string;
  /** What it stands for: a formula, or anything else that an attribute takes. */
  @attribute(text) declare value?: VectorInput;
  /** Shows it as a text box. `value` is then the reader's last formula that could be used. */
  @attribute(toggle, false) declare editable: SwitchInput;
  /** The text before its box, in place of its name and an equals sign. */
  @attribute(text) declare label?: string;

  /** @internal */
  override applied(name: string, cause: Cause): void {
    if (name !== 'value' || cause === 'move') return;
    this.wasSet = true;
    this.faults = announceValue(this);
  }
}

/**
 * A formula's live value as text, in a label or anywhere on the page.
 *
 * @tag gl-output
 * @csspart panel - The text.
 */
export class GlOutput extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'output';
  /** @internal */
  declare readonly node: SceneNode & {
    values: { for?: string | null; value?: Numeric | null; digits?: Numeric | null };
  };

  /** The formula. Several numbers show in brackets, and one that is not defined as a dash. */
  @attribute(reading) declare value?: VectorInput;
  /** How many decimals. Unless set, it shows three significant figures, and all of a whole number. */
  @attribute(number) declare digits?: NumberInput;
  /** The id of the scene whose time `t` is. It may be left out inside a scene, or beside the only one in a figure. */
  @attribute(text) declare for?: string;

  /** @internal */
  override get copiedWith(): SceneNode | undefined {
    return this.closest<GlLabel>('gl-label')?.node;
  }
}
