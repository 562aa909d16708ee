import { length } from 'gl-matrix/esm/vec3.js';
import { subjects } from '../elements/subjects.js';
import { boxCorners, emptyBox, growBox, type Box } from '../math/bounds.js';
import { inverse } from '../math/inverse.js';
import { keepsBoxes } from '../math/keeps-boxes.js';
import {
  identity,
  IDENTITY,
  product,
  scaling,
  transformPoint,
  translation,
  type Matrix,
} from '../math/matrices.js';
import { outerInstance } from '../scene/copies.js';
import { vertexOf } from '../scene/drawn-vertices.js';
import { memo } from '../scene/memo.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { evaluateOn, scopeFor } from '../scene/read.js';
import { worldMatrix } from '../scene/transform.js';

/** The box around the first copy of a mesh, along the mesh's own axes. */
export interface Measure {
  /** From the unit cube around the origin. */
  toWorld: Matrix;
  /** Along x, y and z: 0 where it is flat. */
  lengths: number[];
}

/** A side this short, as a share of the longest, has no length. */
const FLAT = 1e-6;

const knownBoxes = memo<Box>();

function boxOf(primitive: Primitive): Box {
  const { geometry, material, local, posed, range } = primitive;
  const matrix = identity();
  if (local) evaluateOn(range!.mesh, 'transform', local, scopeFor(range!.mesh), matrix);
  return knownBoxes(primitive, [geometry.version, material.deformation?.pose.version, ...matrix], () => {
    const box = emptyBox();
    const { min, max } = geometry.bounds;
    const isExact = !posed && !geometry.version && keepsBoxes(matrix);
    const points = isExact ? boxCorners(min, max).flat() : (posed?.() ?? geometry.positions);
    for (let k = 0; k < points.length / 3; k++) growBox(box, transformPoint(matrix, vertexOf(points, k)), 0);
    return box;
  });
}

/** A model is measured in its file's units, and anything else in its parent's. */
export function measure(mesh: MeshNode): Measure | undefined {
  const box = emptyBox();
  for (const part of (mesh.members?.[0] ?? mesh).primitives.map(boxOf))
    if (part[0] <= part[3]) for (const corner of [part, part.subarray(3)]) growBox(box, corner, 0);
  const sides = [0, 1, 2].map((k) => box[k + 3] - box[k]);
  const least = Math.max(...sides) * FLAT;
  if (!(least > 0)) return;
  const world = worldMatrix(mesh);
  const own = product(
    (mesh.parent && inverse(worldMatrix(mesh.parent, outerInstance(mesh, 0)))) ?? IDENTITY,
    world,
  );
  const fitted = subjects.models?.unitsOf(mesh)?.fitted;
  const unitAlong = (k: number): number => (fitted ? 1 / fitted : length(own.subarray(k * 4, k * 4 + 3)));
  const middle = sides.map((side, k) => box[k] + side / 2);
  return {
    toWorld: product(world, translation(middle), scaling(sides.map((side) => Math.max(side, least)))),
    lengths: sides.map((side, k) => (side > least ? side * unitAlong(k) : 0)),
  };
}
