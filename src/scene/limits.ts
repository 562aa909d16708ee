import { MAX_TRIANGLES } from '../geometry/geometry.js';
import { fault } from '../problems/fault.js';
import type { SceneNode } from './node.js';
import type { MeshNode } from './nodes.js';

/** The most that one scene holds. Together they bound its memory, and its work for a frame. */
const LIMITS = {
  instances: 4e6,
  /** Of the nodes that have `copies`, visible or not. */
  nested: 4e6,
  points: 5e7,
  lines: 25e6,
  triangles: MAX_TRIANGLES,
  vertices: 1e7,
  steps: 25e7,
};

export type Totals = typeof LIMITS;

/** Throws where a scene with these totals has no room for so much more. */
export function checkRoom(totals: Totals, more?: Partial<Totals>): void {
  let name: keyof Totals;
  for (name in totals)
    if (totals[name] + (more?.[name] ?? 0) > LIMITS[name]) throw fault('limit', LIMITS[name], name);
}

/** What generated geometry adds to a scene's totals: once, however many meshes share its `key`. */
export interface Charge {
  key: object;
  vertices: number;
  steps: number;
}

/** Counts a charge for a mesh in place of its last one. */
export function setCharge(mesh: MeshNode, charge?: Charge): void {
  if (mesh.charge) tally(mesh, -1);
  if ((mesh.charge = charge)) tally(mesh, 1);
}

function tally({ scene, charge }: MeshNode, change: number): void {
  const { key, vertices, steps } = charge!;
  const { batches } = scene!;
  const { totals, sharers } = batches;
  const before = sharers.get(key) ?? 0;
  sharers.set(key, before + change);
  if (before && before + change) return;
  totals.vertices += change * vertices;
  totals.steps += change * steps;
  // A surface that is all holes has no primitives whose leaving would say so.
  if (change < 0) batches.hasShrunk = true;
}

/** What the formulas of a mesh and its shaders take for each instance. */
export function stepsPerInstance(node: SceneNode): number {
  let { steps } = node;
  node.children?.forEach((child) => (steps += stepsPerInstance(child)));
  return steps;
}
