import { stepsOf, USES_RANDOM, USES_SURFACE, USES_TIME, usesOf } from '../values/value.js';
import type { Copies } from './copies.js';
import { EVERYTHING, PRIMITIVES } from './dirty.js';
import type { Scene } from './scene.js';
import type { Table } from './table.js';

export const MAX_DEPTH = 256;

/** A surface counts its own. */
const instanceSteps = (value: unknown): number => (usesOf(value) & USES_SURFACE ? 0 : stepsOf(value));

/** One tag as plain data. Textures and shaders are children of their mesh; a top-level node has no parent. */
export class SceneNode {
  scene?: Scene;
  parent?: SceneNode;
  children?: Set<SceneNode>;
  /** Parsed attributes by property name, over a prototype of defaults. Each kind of node has a type for them. */
  readonly values: object;
  hidden = false;
  depth = 0;
  dirty = 0;
  /** The bits that go dirty whenever the time moves. */
  timed = 0;
  /** What its own formulas take for each instance. */
  steps = 0;
  /** The place among the scene's tags. Call `scene.sort()` before reading it. */
  order = 0;
  /** What `random` and `pick` start from. */
  seed = 0;
  /** The number of instances: its visible copies, in all those of the groups around it. */
  count = 1;
  copies?: Copies = undefined;
  /** The names that its formulas get from its own copies and those around it. */
  copyNames?: string[] = undefined;
  /** The rows of its `data`, once they have come. */
  declare table?: Table;
  /** Whether its own attributes call for `copies`. */
  needsCopies = false;
  /** Whether a formula's last result was reported as not finite. */
  notFinite = false;
  declare private timedBy?: Record<string, number>;

  /** `tag` is what the node stands for. Scene code only carries it. */
  constructor(
    defaults: object,
    readonly tag?: object,
  ) {
    this.values = Object.create(defaults);
  }

  /** Sets a value, or with `undefined` restores its default. */
  set(name: string, value: unknown, dirty: number, dirtyInTime = dirty): void {
    const values = this.values as Record<string, unknown>;
    const old = values[name];
    const uses = usesOf(value);
    if (stepsOf(value) || stepsOf(old)) {
      // Building is where a mesh is held to the scene's limits.
      if (stepsOf(value) !== stepsOf(old)) dirty |= PRIMITIVES;
      this.steps += instanceSteps(value) - instanceSteps(old);
    }
    if (value === undefined) delete values[name];
    else values[name] = value;
    if ((uses | usesOf(old)) & USES_RANDOM)
      this.scene?.setRandom(
        this,
        Object.values(values).some((each) => usesOf(each) & USES_RANDOM),
      );
    this.setTimed(name, uses & USES_TIME ? dirtyInTime : 0);
    this.markDirty(dirty);
  }

  /** Says which bits one cause makes dirty as time passes. */
  setTimed(cause: string, dirty: number): void {
    if (dirty === (this.timedBy?.[cause] ?? 0)) return;
    const causes = (this.timedBy ??= {});
    causes[cause] = dirty;
    this.timed = 0;
    for (const each in causes) this.timed |= causes[each];
    this.scene?.timed[this.timed ? 'add' : 'delete'](this);
  }

  markDirty(dirty: number): void {
    if (!this.scene) return;
    if (!this.dirty) this.scene.enqueue(this);
    this.dirty |= dirty;
  }

  /** Moves the node to a place in a scene, or with no arguments out of its scene. */
  attach(scene?: Scene, parent?: SceneNode): void {
    this.markDirty(EVERYTHING);
    this.parent?.children?.delete(this);
    this.scene?.remove(this);
    this.scene = scene;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.dirty = 0;
    if (parent) (parent.children ??= new Set()).add(this);
    scene?.add(this);
    this.markDirty(EVERYTHING);
  }

  get shown(): boolean {
    if (this.needsCopies && !this.scene?.subjects.copies) return false;
    return !this.hidden && this.depth <= MAX_DEPTH && (this.parent?.shown ?? true);
  }
}

export const byOrder = (a: SceneNode, b: SceneNode): number => a.order - b.order;

/** The nodes of one kind that are neither hidden nor invisible, in the order of their tags. */
export function shownInOrder<Kind extends SceneNode>(
  nodes: Iterable<SceneNode> = [],
  kind: new (defaults: object) => Kind,
): Kind[] {
  const found = [...nodes].filter(
    (node): node is Kind => node instanceof kind && node.shown && node.count > 0,
  );
  if (found.length > 1) found[0].scene?.sort();
  return found.sort(byOrder);
}
