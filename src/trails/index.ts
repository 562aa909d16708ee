import { awaitedBy } from '../elements/needs.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import { fault } from '../problems/fault.js';
import { REDRAW } from '../scene/dirty.js';
import { scalar } from '../scene/read.js';
import { chainOf, movesInTime } from './past.js';
import { TrailNode } from './trail-node.js';

function attach(tag: GlMesh): void {
  const { node } = tag;
  const trail = new TrailNode(node);
  /** A reader's input may stop a motion, which is then no mistake. */
  let hasMoved = false;
  node.refreshed = () => {
    // A camera that tries out other times has no use for it.
    if (node.scene!.sampling) return;
    const seconds = scalar(node, 'trail') ?? 0;
    const moves = chainOf(node).some(movesInTime);
    hasMoved ||= moves;
    const isStill = seconds > 0 && !hasMoved && !awaitedBy(tag.owner).length;
    const isBackward = seconds < 0 && !node.values.trail!.uses;
    tag.report('trail use', isBackward ? fault('backward-trail') : isStill && fault('still-trail'));
    if (seconds > 0 && moves && node.shown && node.count > 0) trail.follow(seconds);
    else trail.leave();
  };
  tag.addController({
    hostDisconnected: () => trail.leave(),
    hostUpdated: () => !node.scene && trail.leave(),
  });
  node.markDirty(REDRAW);
}

export default { attach };
