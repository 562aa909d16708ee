import type { Plane } from '../math/planes.js';

/** A convex part of space: what is inside all of its planes. */
export type Region = Plane[];

/** Removes parts of meshes. */
export interface Cutter {
  /** What it removes now, in world space. The numbers of regions and planes never change. */
  readonly regions: Region[];
}

/** The sides of some axes. */
export interface CubeCutter extends Cutter {
  /** Set where a point of a mesh goes with another: the one whose x y z in object space are its own times these. */
  readonly anchor?: number[];
}

/** What is removed from the meshes of a material. Equal ones are one object. */
export interface Clip {
  cube?: CubeCutter;
  /** From `cut`, on the mesh and around it. */
  cuts?: Cutter;
}
