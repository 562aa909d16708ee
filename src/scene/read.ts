import { fault } from '../problems/fault.js';
import { createScope, evaluate, hash } from '../values/evaluate.js';
import { LANES, USES_RANDOM, type Numeric } from '../values/value.js';
import type { SceneNode } from './node.js';

/** The one scope that all formulas run in. */
export const scope = createScope();

/** Room for one block of copies of a value with this many numbers. */
export const laneBuffer = (size: number): Float64Array => new Float64Array(LANES * size);

/** Points the scope at the block of a node's copies that starts at `first`. Returns how many it holds. */
export function enterCopies(node: SceneNode, first: number, end: number): number {
  scope.t = node.content?.time ?? 0;
  scope.n = node.count;
  scope.first = first;
  scope.step = 1;
  return (scope.lanes = Math.min(LANES, end - first));
}

/** Evaluates one of a node's values in the present scope. Returns the stride from lane to lane. */
export function run(node: SceneNode, name: string, value: Numeric, out: Float64Array): number {
  if (value.uses! & USES_RANDOM) {
    let seed = node.content?.seedOf(node) ?? 0;
    for (let k = 0; k < name.length; k++) seed = hash(seed, name.charCodeAt(k));
    scope.seed = seed;
  }
  scope.notFinite = false;
  const stride = evaluate(value, scope, out);
  if (scope.notFinite || node.notFinite) {
    node.notFinite ||= scope.notFinite;
    // Later blocks of copies must not clear what an earlier one found.
    if (scope.notFinite || !scope.first)
      node.content?.report(node, name + ' result', scope.notFinite ? fault('not-finite-now') : undefined);
  }
  return stride;
}

/** A value as it is now for one copy, or undefined where it is not set and has no default. */
export function numbers(node: SceneNode, name: string, copy = 0): number[] | undefined {
  const value = node.values[name] as Numeric | undefined;
  if (!value) return;
  if (!value.uses) return [...(value as number[])];
  const out = new Float64Array(value.length);
  enterCopies(node, copy, copy + 1);
  run(node, name, value, out);
  return [...out];
}

export const scalar = (node: SceneNode, name: string): number | undefined => numbers(node, name)?.[0];

/** Whether the author set it, as opposed to its having the default. */
export const isSet = (node: SceneNode, name: string): boolean => Object.hasOwn(node.values, name);
