import { USES_INSTANCE, USES_SURFACE, usesOf, type CopyValues } from '../values/value.js';
import type { SceneNode } from './node.js';
import type { MeshNode } from './nodes.js';
import type { GeometrySource } from './primitives.js';
import type { Column } from './table.js';

export const MAX_INSTANCES = 1e6;

/** Which copy each of a node's instances is. A node with nothing but a plain `count` in or around it needs none. */
export interface Copies extends CopyValues {
  /** For each instance, the instance of its group that it lies in. */
  readonly outer: Int32Array;
  /** `n` for the first instance. */
  readonly n: number;
  valueAt(name: string, instance: number): number;
  /** The column of `data` that a name stands for, if it does. */
  columnOf(name: string): Column | undefined;
}

export interface CopiesSubject {
  /** Brings a node's `copies` and `count` up to date, after those of its parent. Returns whether they changed. */
  recount(node: SceneNode): boolean;
  /** Called before a node leaves its scene. */
  release(node: SceneNode): void;
  family: GeometrySource;
}

/** Whether a mesh's copies differ in their geometry. */
export function isFamily({ values }: MeshNode): boolean {
  const { segments, surface, curve, equation } = values;
  if (!(segments || surface || curve || equation)) return false;
  const { where, u, v, color, radius, from, to } = values;
  const tube = (curve || equation) && !from && !to && radius;
  const tint = usesOf(color) & USES_SURFACE && color;
  return [segments, surface, curve, equation, where, u, v, tube, tint].some(
    (value) => usesOf(value) & USES_INSTANCE,
  );
}

/** The instance of its group that an instance lies in. */
export const outerInstance = ({ copies }: SceneNode, instance: number): number =>
  copies?.outer[instance] ?? 0;
