import { POSITION, ROTATION, SCALE, TRANSFORM } from '../scene/dirty.js';
import { TransformNode } from '../scene/nodes.js';
import { angles, vector } from '../values/kinds.js';
import { transformList } from '../values/transform.js';
import { attribute, type VectorInput } from './attribute.js';
import { GlMember } from './member.js';

/** A tag with a model matrix: parent · T · R · S · `transform`. */
export class GlTransformed extends GlMember {
  /** @internal */
  static override nodeType = TransformNode;
  /** @internal */
  declare readonly node: TransformNode;

  /** Where it stands: x y z. */
  @attribute(vector(3), '0 0 0', { dirty: POSITION }) declare position: VectorInput;
  /** Degrees about x, y and z, as Rx · Ry · Rz. */
  @attribute(angles(3), '0 0 0', { dirty: ROTATION }) declare rotation: VectorInput;
  /** x y z w, in place of `rotation`. */
  @attribute(vector(4), undefined, { dirty: ROTATION }) declare quaternion?: VectorInput;
  /** One factor, or one for each axis. Zero and negative ones work. */
  @attribute(vector(1, 3), 1, { dirty: SCALE }) declare scale: VectorInput;
  /**
   * A list such as `translate(0 1 0) rotateZ(45)`, of `translate`, `scale`, `rotate`, `rotateX`, `rotateY`,
   * `rotateZ` and `matrix`. It is multiplied left to right, so the last one moves the object first.
   */
  @attribute(transformList, undefined, { dirty: TRANSFORM }) declare transform?: VectorInput;
}
