import { asFault, type Fault } from '../problems/fault.js';
import type { CopiesSubject } from '../scene/copies.js';
import { COPIES, PRIMITIVES } from '../scene/dirty.js';
import { checkRoom } from '../scene/limits.js';
import type { SceneNode } from '../scene/node.js';
import { GroupNode, MeshNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';
import { stepsOf } from '../values/value.js';
import { completeRows } from './columns.js';
import { gridOf, totalOf, visibleRows, type CopiedNode } from './count.js';
import { family } from './family.js';
import { CopyTable } from './table.js';

/** A node's copies, visible or not, and the steps that they have counted toward the scene's limits. */
interface Held {
  all: CopyTable;
  steps: number;
}

const held = new WeakMap<SceneNode, Held>();
/** The nodes that a limit kept out, to be tried again when there is room. */
const refused = new WeakMap<Scene, Set<SceneNode>>();

function hold(node: SceneNode, now?: Held): void {
  const scene = node.scene!;
  const { batches } = scene;
  const before = held.get(node);
  const nested = (now?.all.count ?? 0) - (before?.all.count ?? 0);
  const steps = (now?.steps ?? 0) - (before?.steps ?? 0);
  batches.totals.nested += nested;
  batches.totals.steps += steps;
  if (now) held.set(node, now);
  else held.delete(node);
  if (nested >= 0 && steps >= 0) return;
  batches.hasShrunk = true;
  for (const other of refused.get(scene) ?? []) if (other !== node) other.markDirty(COPIES);
}

/** It throws before any work that has no room. */
function allCopies(node: CopiedNode, around?: CopyTable): Held {
  const grid = gridOf(node, around);
  const count = totalOf(grid, around);
  const before = held.get(node);
  // A mesh counts the rest when it is built.
  const steps =
    count *
    (node instanceof MeshNode ? stepsOf(node.values.visible) + stepsOf(node.values.count) : node.steps);
  checkRoom(node.scene!.batches.totals, {
    nested: count - (before?.all.count ?? 0),
    steps: steps - (before?.steps ?? 0),
  });
  return { all: before?.all.isOf(around, grid) ? before.all : CopyTable.of(around, grid, count), steps };
}

function tableOf(node: SceneNode, around?: CopyTable): CopyTable {
  const scene = node.scene!;
  let now: Held | undefined;
  let wrong: Fault | undefined;
  let complete: CopyTable | undefined;
  try {
    if (node.shown) now = allCopies(node, around);
    complete = now && completeRows(node, now.all);
  } catch (thrown) {
    wrong = asFault(thrown);
  }
  hold(node, now);
  if (wrong?.code === 'limit') refused.set(scene, (refused.get(scene) ?? new Set<SceneNode>()).add(node));
  scene.report(node, 'copies', wrong);
  return complete ? visibleRows(node, complete) : CopyTable.of(around, undefined, 0);
}

function recount(node: SceneNode): boolean {
  const { parent } = node;
  const before = node.copies as CopyTable | undefined;
  const around = parent instanceof GroupNode ? (parent.copies as CopyTable | undefined) : undefined;
  if (around || node.needsCopies) {
    refused.get(node.scene!)?.delete(node);
    const table = tableOf(node, around);
    if (before?.equals(table)) return false;
    node.copies = table;
    node.count = table.count;
  } else if (before) {
    release(node);
    for (const topic of ['copies', 'gaps']) node.scene!.report(node, topic);
  } else return false;
  if (node instanceof GroupNode) {
    node.worldIsDirty = true;
    node.children?.forEach((child) => child.markDirty(COPIES));
  } else if (parent instanceof MeshNode) parent.markDirty(PRIMITIVES);
  return true;
}

function release(node: SceneNode): void {
  if (!node.copies) return;
  refused.get(node.scene!)?.delete(node);
  hold(node);
  node.copies = undefined;
  node.count = 1;
}

export default { recount, release, family } satisfies CopiesSubject;
