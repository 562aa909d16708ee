import { fault } from '../problems/fault.js';
import { MAX_INSTANCES } from '../scene/copies.js';
import type { SceneNode } from '../scene/node.js';
import { evaluateOn, isSet, laneBuffer, scopeFor } from '../scene/read.js';
import type { CopiedValues } from '../scene/values.js';
import { LANES, USES_INSTANCE, USES_RANDOM, usesOf } from '../values/value.js';
import { strideOf, type CopyTable, type Grid } from './table.js';

export type CopiedNode = SceneNode & { values: Partial<CopiedValues> };

const results = laneBuffer(4);

/** The numbers of a node's `count`: once, or for each instance around it where they may differ. */
function sizesOf(node: CopiedNode, around?: CopyTable): Float64Array {
  const count = node.values.count!;
  const { length } = count;
  const end = around && usesOf(count) & (USES_INSTANCE | USES_RANDOM) ? around.count : 1;
  const sizes = new Float64Array(end * length);
  for (let first = 0; first < end; first += LANES) {
    const scope = scopeFor(node, first, end);
    scope.copies = around;
    scope.n = around?.n ?? 1;
    const stride = evaluateOn(node, 'count', count, scope, results);
    for (let lane = 0; lane < scope.lanes; lane++)
      for (let k = 0; k < length; k++)
        sizes[(first + lane) * length + k] = Math.max(0, Math.round(results[lane * stride + k])) || 0;
  }
  return sizes;
}

/** The copies that a node makes itself, if it has a `count`, an `index` or `data`. */
export function gridOf(node: CopiedNode, around?: CopyTable): Grid | undefined {
  const { count, index, data } = node.values;
  if (data) {
    if (isSet(node, 'count')) throw fault('count-with-data');
    if (index && index.length > 1) throw fault('index-count', index.length, 1);
    const { table } = node;
    return { axes: 1, sizes: Float64Array.of(table?.lines.length ?? 0), names: index ?? [], table };
  }
  if (!index && !isSet(node, 'count')) return;
  const axes = count!.length;
  if (index && index.length !== axes) throw fault('index-count', index.length, axes);
  return { axes, sizes: sizesOf(node, around), names: index ?? [] };
}

/** How many copies a grid makes in all the instances around it. */
export function totalOf(grid: Grid | undefined, around?: CopyTable): number {
  const outers = around?.count ?? 1;
  let total = grid ? 0 : outers;
  for (let outer = 0; grid && outer < outers; outer++) total += strideOf(grid, outer) || 0;
  if (total > MAX_INSTANCES) throw fault('limit', MAX_INSTANCES, outers > 1 ? 'multiplied' : 'copies');
  return total;
}

/** The rows of a node's table for which `visible` holds now. */
export function visibleRows(node: CopiedNode, all: CopyTable): CopyTable {
  // An author's shader may have a uniform of that name.
  if (!isSet(node, 'visible') || 'uniform:visible' in node.values) return all;
  const kept = new Int32Array(all.count);
  let count = 0;
  for (let first = 0; first < all.count; first += LANES) {
    const scope = scopeFor(node, first, all.count);
    scope.copies = all;
    scope.n = all.n;
    const stride = evaluateOn(node, 'visible', node.values.visible!, scope, results);
    for (let lane = 0; lane < scope.lanes; lane++) if (results[lane * stride]) kept[count++] = first + lane;
  }
  return all.only(kept.subarray(0, count));
}
