import type { SceneNode } from '../scene/node.js';
import { partFilters } from '../scene/parts.js';
import { shared } from '../scene/shared.js';

export interface Plan<T> {
  /** Equal where one can be rewritten into the other. */
  form: string;
  /** Equal where the results are, given equal forms. */
  key(): string;
  make(): T;
  rewrite(own: T): void;
}

/**
 * Makes a store in which meshes that ask for the same get one object, and so one upload and one draw call. A mesh
 * that alone had its object and changes it gets one of its own, which keeps its buffers from change to change.
 * It lets go once it has none of the `attributes`.
 */
export function ownOrShared<T extends object>(
  ...attributes: string[]
): (node: SceneNode, plan: Plan<T>) => T {
  /** What each mesh has. One of its own has no key. */
  const held = new WeakMap<SceneNode, { form: string; key?: string; value: T }>();
  /** The one mesh that has had a shared object, or null where several have. */
  const users = new WeakMap<T, SceneNode | null>();
  partFilters.push((node) => attributes.some((name) => node.values[name]) || held.delete(node));
  return (node, plan) => {
    const { form } = plan;
    const last = held.get(node);
    const alike = last?.form === form;
    if (alike && last.key === undefined) {
      plan.rewrite(last.value);
      return last.value;
    }
    const key = plan.key();
    const own = alike && last.key !== key && users.get(last.value) === node;
    const value = own ? plan.make() : shared(`${attributes} ${form} ${key}`, plan.make);
    users.set(value, users.has(value) && users.get(value) !== node ? null : node);
    held.set(node, { form, key: own ? undefined : key, value });
    return value;
  };
}
