import { GroupNode } from '../../scene/nodes.js';
import { GlTransformed } from '../transformed.js';

/**
 * Passes its transform down to the tags inside it. No other tag does.
 *
 * @tag gl-group
 */
export class GlGroup extends GlTransformed {
  /** @internal */
  static override nodeType = GroupNode;
  /** @internal */
  declare readonly node: GroupNode;
}
