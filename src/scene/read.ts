import { hash } from '../math/hash.js';
import { fault } from '../problems/fault.js';
import { createScope, evaluate } from '../values/evaluate.js';
import { LANES, USES_RANDOM, type Numeric, type Scope } from '../values/value.js';
import type { SceneNode } from './node.js';

/** Formulas run one after another, so one scope serves them all. */
const scope = createScope();

/** Room for one block of instances of a value with this many numbers. */
export const laneBuffer = (size: number): Float64Array => new Float64Array(LANES * size);

/** The scope for the block of a node's instances that starts at `first`. It holds until the next call. */
export function scopeFor(node: SceneNode, first = 0, end = first + 1): Scope {
  scope.t = node.scene?.time ?? 0;
  scope.n = node.copies?.n ?? node.count;
  scope.copies = node.copies;
  scope.first = first;
  scope.step = 1;
  scope.lanes = Math.min(LANES, end - first);
  return scope;
}

/** Evaluates one of a node's values, and reports a result that is not finite. Returns the stride from lane to lane. */
export function evaluateOn(
  node: SceneNode,
  name: string,
  value: Numeric,
  scope: Scope,
  out: Float64Array,
): number {
  if (value.uses! & USES_RANDOM) {
    let seed = node.scene?.seedOf(node) ?? 0;
    for (let k = 0; k < name.length; k++) seed = hash(seed, name.charCodeAt(k));
    scope.seed = seed;
  }
  scope.notFinite = false;
  const stride = evaluate(value, scope, out);
  if (scope.notFinite || node.notFinite) {
    node.notFinite ||= scope.notFinite;
    // Later blocks of instances must not clear what an earlier one found.
    if (scope.notFinite || !scope.first)
      node.scene?.report(node, name + ' result', scope.notFinite && fault('not-finite-now'));
  }
  return stride;
}

/** The names of a node's values. */
export type ValueName<Node extends SceneNode> = keyof Node['values'] & string;

/** The names of those that are numbers or formulas. */
export type NumericName<Node extends SceneNode> = keyof {
  [Name in keyof Node['values'] as NonNullable<Node['values'][Name]> extends Numeric ? Name : never]: true;
} &
  ValueName<Node>;

/** A result that is missing only where the value has no default. */
type Read<Value, Result> = [Value] extends [Numeric] ? Result : Result | undefined;

/** A value as it is now for one instance, or undefined where it is not set and has no default. */
export function numbers<Node extends SceneNode, Name extends NumericName<Node>>(
  node: Node,
  name: Name,
  instance?: number,
): Read<Node['values'][Name], number[]>;
export function numbers(node: SceneNode, name: string, instance = 0): number[] | undefined {
  const value: Numeric | undefined = Reflect.get(node.values, name);
  if (!value) return;
  if (!value.uses) return [...(value as number[])];
  const out = new Float64Array(value.length);
  evaluateOn(node, name, value, scopeFor(node, instance), out);
  return [...out];
}

export function scalar<Node extends SceneNode, Name extends NumericName<Node>>(
  node: Node,
  name: Name,
): Read<Node['values'][Name], number>;
export function scalar(node: SceneNode, name: string): number | undefined {
  const value = (node.values as Record<string, Numeric | undefined>)[name];
  return value?.uses === undefined ? value?.[0] : (numbers(node, name as never) as unknown as number[])[0];
}

/** Whether the author set it, as opposed to its having the default. */
export const isSet = <Node extends SceneNode>(node: Node, name: ValueName<Node>): boolean =>
  Object.hasOwn(node.values, name);
