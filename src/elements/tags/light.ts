import { LightNode } from '../../scene/nodes.js';
import { angles, color, keyword, number, toggle, vector } from '../../values/kinds.js';
import { attribute, type NumberInput, type SwitchInput, type VectorInput } from '../attribute.js';
import { GlTransformed } from '../transformed.js';

/**
 * A light. A scene with none gets a default set; a scene with any gets only those.
 *
 * @tag gl-light
 */
export class GlLight extends GlTransformed {
  /** @internal */
  static override nodeType = LightNode;
  /** @internal */
  declare readonly node: LightNode;

  /** The kind of light. A hemisphere light is `color` from above and `ground-color` from below. */
  @attribute(keyword('directional ambient point spot hemisphere'), 'directional')
  declare type: string;
  /** Its colour. */
  @attribute(color, '#fff') declare color: VectorInput;
  /** A hemisphere light's colour from below. */
  @attribute(color, '#000') declare groundColor: VectorInput;
  /** Multiplies the colour. */
  @attribute(number, 1) declare intensity: NumberInput;
  /** Where it stands. On a hemisphere light it tilts the sky away from straight up. */
  @attribute(vector(3), '1 2 3') declare position: VectorInput;
  /** What a directional or spot light shines toward, in the same space as `position`. */
  @attribute(vector(3), '0 0 0') declare target: VectorInput;
  /** A point or spot light is divided by the distance to this power. 2 is physical. */
  @attribute(number, 0) declare decay: NumberInput;
  /** The distance at which a point or spot light has faded to nothing. */
  @attribute(number) declare range?: NumberInput;
  /** Degrees from a spot's axis to its edge. */
  @attribute(angles(1), 30) declare angle: NumberInput;
  /** The share of a spot's angle, from 0 to 1, over which its edge fades. */
  @attribute(number, 0.2) declare softness: NumberInput;
  /** Makes it cast shadows. */
  @attribute(toggle, false, { needs: 'shadows' }) declare shadow: SwitchInput;
}
