import { AxesNode } from '../../scene/axes-node.js';
import { keyword, text, vector } from '../../values/kinds.js';
import { attribute, type VectorInput } from '../attribute.js';
import type { SubjectName } from '../slots.js';
import { GlTransformed } from '../transformed.js';
import { GlGroup } from './group.js';

/**
 * Numbered axes. The tags inside it use data coordinates, with z up. It maps the three ranges onto a cube of side 1,
 * and cuts off what lies outside.
 *
 * @tag gl-axes
 */
export class GlAxes extends GlTransformed {
  /** @internal */
  static override nodeType = AxesNode;
  /** @internal */
  static override drawnAs = GlGroup;
  /** @internal */
  static override subject: SubjectName = 'axes';
  /** @internal */
  declare readonly node: AxesNode;

  /** The two ends of the x axis. Unless set, they fit the content. */
  @attribute(vector(2)) declare x?: VectorInput;
  /** The two ends of the y axis. Unless set, they fit the content. */
  @attribute(vector(2)) declare y?: VectorInput;
  /** The two ends of the z axis. Unless set, they fit the content, without its poles. */
  @attribute(vector(2)) declare z?: VectorInput;
  /** The three titles, as text. Put commas between titles that have spaces. */
  @attribute(text, 'x y z') declare titles: string;
  /** `box` has numbered edges and back walls. `cross` has three arrows through the origin. */
  @attribute(keyword('box cross'), 'box') declare kind: string;
}
