import { USES_TIME, type Formula, type Numeric } from '../values/value.js';
import type { Part } from './batch.js';
import type { Content } from './content.js';
import type { Material } from './material.js';

/** What a change makes stale. Every attribute declares its bits, so that a change costs what it changed. */
export const MOVED = 1;
export const TURNED = 2;
export const SCALED = 4;
export const PLACE = 7;
/** The numbers in a row that are not its matrix: colours, opacity, sizes. */
export const LOOK = 8;
/** Geometry, material state or the number of copies. */
export const PARTS = 16;
/** Only the picture: the value is read while drawing. */
export const PICTURE = 32;
export const EVERYTHING = 63;
/** A group around it has changed. */
export const CARRIED = 64;

export const MAX_DEPTH = 256;

/** Parsed attributes by property name, over a prototype of defaults. `null` marks a bad value with no default. */
export type Values = Record<string, unknown>;

export type NodeKind = 'view' | 'group' | 'mesh' | 'light' | 'texture' | 'other';

/** One tag as plain data. Textures and shaders are children of their mesh; a top-level node has no parent. */
export class SceneNode {
  content?: Content;
  parent?: SceneNode;
  children?: Set<SceneNode>;
  values: Values;
  hidden = false;
  depth = 0;
  dirty = 0;
  /** The bits that go stale whenever the time moves. */
  timed = 0;
  /** The place among the scene's tags. Call `content.sort()` before reading it. */
  order = 0;
  /** What `random` and `pick` start from. */
  seed = 0;
  /** A group's world matrix, and whether it is up to date. */
  declare world?: Float64Array;
  placed = false;
  count = 1;
  parts: Part[] = [];
  /** Whether a formula's last result was reported as not finite. */
  notFinite = false;
  /** The topics of the faults in its parts. */
  declare flagged?: string[];
  /** A texture's loaded picture. */
  declare picture?: string;
  /** A last factor of the model matrix, from `from` and `to`. */
  declare stretch?: Formula;
  /** Makes the parts in place of the geometry attributes. */
  declare build?: (node: SceneNode, material: Material) => Part[];
  /** Runs before the node is refreshed, to pose a model or move a surface. Returns more stale bits. */
  declare onRefresh?: (dirty: number) => number;
  declare private timedBy?: Record<string, number>;

  constructor(
    readonly kind: NodeKind,
    defaults: Values,
  ) {
    this.values = Object.create(defaults);
  }

  /** Sets a value, or with `undefined` restores its default. */
  set(name: string, value: unknown, stale: number): void {
    if (value === undefined) delete this.values[name];
    else this.values[name] = value;
    // A texture's formulas are read at each draw, so time alone leaves its mesh as it is.
    const staleInTime = this.kind === 'texture' ? PICTURE : stale;
    this.setTimed(name, (value as Numeric | undefined)?.uses! & USES_TIME ? staleInTime : 0);
    this.touch(stale);
  }

  /** Says which bits one cause makes stale as time passes. */
  setTimed(cause: string, stale: number): void {
    if (!stale && !this.timed) return;
    const causes = (this.timedBy ??= {});
    causes[cause] = stale;
    this.timed = 0;
    for (const each in causes) this.timed |= causes[each];
    this.content?.timed[this.timed ? 'add' : 'delete'](this);
  }

  touch(stale: number): void {
    const { content, kind, dirty } = this;
    if (!content) return;
    if (!dirty) content.enqueue(this);
    if (kind === 'group') {
      this.placed = false;
      stale = (stale & ~PLACE) | CARRIED;
      if (stale & ~dirty) this.children?.forEach((child) => child.touch(stale));
    } else if (stale & PARTS && this.parent?.kind === 'mesh') this.parent.touch(PARTS);
    this.dirty |= stale;
  }

  /** Moves the node to a place in a scene, or with no arguments out of its scene. */
  attach(content?: Content, parent?: SceneNode): void {
    this.touch(EVERYTHING);
    this.parent?.children?.delete(this);
    this.content?.remove(this);
    this.content = content;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.dirty = 0;
    if (parent) (parent.children ??= new Set()).add(this);
    content?.add(this);
    this.touch(EVERYTHING);
  }

  get shown(): boolean {
    return !this.hidden && this.depth <= MAX_DEPTH && (this.parent?.shown ?? true);
  }
}

export const byOrder = (a: SceneNode, b: SceneNode): number => a.order - b.order;

/** The nodes of one kind that are not hidden, in the order of their tags. */
export function shownInOrder(nodes: Iterable<SceneNode> = [], kind: NodeKind): SceneNode[] {
  const found = [...nodes].filter((node) => node.kind === kind && node.shown);
  if (found.length > 1) found[0].content?.sort();
  return found.sort(byOrder);
}
