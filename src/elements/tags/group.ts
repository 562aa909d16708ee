import { GroupNode } from '../../scene/nodes.js';
import { GlCopied } from '../copied.js';

/**
 * Passes its transform and its copies down to the tags inside it. No other tag does.
 *
 * @tag gl-group
 */
export class GlGroup extends GlCopied {
  /** @internal */
  static override nodeType = GroupNode;
  /** @internal */
  declare readonly node: GroupNode;
}
