import { TransformNode } from '../../scene/nodes.js';
import { numbers } from '../../scene/read.js';
import { color, keywords, text, vector } from '../../values/kinds.js';
import type { Numeric } from '../../values/value.js';
import { attribute, type VectorInput } from '../attribute.js';
import { announceValue } from '../find-input.js';
import { GlMember } from '../member.js';
import type { SubjectName } from '../slots.js';
import { GlTransformed } from '../transformed.js';

/** @internal Its `position` is where it has settled. */
export type HandleNode = TransformNode & {
  values: { value: Numeric; along?: string[] | null } & {
    [Name in 'min' | 'max' | 'step' | 'color']?: Numeric | null;
  } & { [Name in 'name' | 'on' | 'label']?: string | null };
};

/** @internal The point that its `value` asks for. */
export function askedPoint(node: HandleNode): number[] {
  const [x, y, z = 0] = numbers(node, 'value');
  return [x, y, z];
}

/**
 * A point that the reader drags by mouse, touch or keys. It is an input, in its parent's space.
 *
 * @tag gl-handle
 * @fires input - The reader moved it.
 * @fires change - The reader let go of it.
 * @csspart target - The area that takes a press, 44 pixels wide.
 * @csspart dot - The dot in its middle.
 * @csspart label - The text beside it.
 * @cssprop --gl-accent - The colour of its dot, unless it has a `color`.
 * @cssprop --gl-backdrop - The colour behind its label.
 */
export class GlHandle extends GlMember {
  /** @internal */
  static override subject: SubjectName = 'handle';
  /** @internal */
  static override nodeType = TransformNode;
  /** @internal */
  static override drawnAs = GlTransformed;
  /** @internal */
  declare readonly node: HandleNode;
  /** @internal Gives its point, within its bounds and on its mesh. */
  declare settle?: () => number[];
  /** @internal Its point as formulas know it. */
  declare point?: number[];
  declare private announcing?: boolean;

  /** What formulas call it. */
  @attribute(text) declare name?: string;
  /** Its point: x y z, or x y. The property reads as three numbers, where it is now. */
  @attribute(vector(2, 3), '0 0 0', { current: (tag) => (tag as GlHandle).point?.slice() })
  declare value: VectorInput;
  /** The axes that it moves along. Unless set, it moves in the plane of the picture. */
  @attribute(keywords('x y z xy xz yz')) declare along?: string;
  /** The id of a mesh that it stays on. */
  @attribute(text) declare on?: string;
  /** The least x y z, or one number for all that the reader can change. */
  @attribute(vector(1, 2, 3)) declare min?: VectorInput;
  /** The greatest x y z, or one number for all that the reader can change. */
  @attribute(vector(1, 2, 3)) declare max?: VectorInput;
  /** The size of a step, counted from `min` or else from 0: one number, or x y z. */
  @attribute(vector(1, 2, 3)) declare step?: VectorInput;
  /** The colour of its dot. */
  @attribute(color) declare color?: VectorInput;
  /** Text to show beside it. Screen readers say it in place of its name. */
  @attribute(text) declare label?: string;

  /** @internal */
  override applied(): void {
    // A value that depends on its own point would never end.
    if (!this.announcing) this.announce();
  }

  /** @internal Tells formulas of its point, if that is new. */
  announce(): void {
    const point = this.settle?.() ?? askedPoint(this.node);
    if (`${point}` === `${this.point}`) return;
    this.point = point;
    this.announcing = true;
    announceValue(this);
    this.announcing = false;
  }
}
