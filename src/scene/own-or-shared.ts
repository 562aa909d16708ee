import { idOf, shared } from './identity.js';
import type { MeshNode } from './nodes.js';

export interface Plan<T> {
  /** Equal where one can be rewritten into the other. */
  form: string;
  /** Equal where the results are, given equal forms. */
  key(): string;
  make(): T;
  rewrite(own: T): void;
}

/**
 * A store in which meshes that ask for the same get one object, and so one upload and one draw call. A mesh that
 * alone had its object and changes it gets one of its own, which keeps its buffers from change to change.
 */
export class OwnOrShared<T extends object> {
  /** What each mesh has. One of its own has no key. */
  private readonly held = new WeakMap<MeshNode, { form: string; key?: string; value: T }>();
  /** The one mesh that has had a shared object, or null where several have. */
  private readonly users = new WeakMap<T, MeshNode | null>();

  get(mesh: MeshNode, plan: Plan<T>): T {
    const { held, users } = this;
    const { form } = plan;
    const last = held.get(mesh);
    const alike = last?.form === form;
    if (alike && last.key === undefined) {
      plan.rewrite(last.value);
      return last.value;
    }
    const key = plan.key();
    const own = alike && last.key !== key && users.get(last.value) === mesh;
    const value = own ? plan.make() : shared(`store ${idOf(this)} ${form} ${key}`, plan.make);
    users.set(value, users.has(value) && users.get(value) !== mesh ? null : mesh);
    held.set(mesh, { form, key: own ? undefined : key, value });
    return value;
  }

  release(mesh: MeshNode): void {
    this.held.delete(mesh);
  }
}
