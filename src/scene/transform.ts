import { identity, IDENTITY, mirrors, multiplyAt, type Matrices, type Matrix } from '../math/matrices.js';
import { eulerRotation, quaternionRotation } from '../math/rotation.js';
import { LANES, type Numeric, type Scope } from '../values/value.js';
import type { InstanceRange } from './batch.js';
import { outerInstance } from './copies.js';
import { POSITION, ROTATION, SCALE, TRANSFORM } from './dirty.js';
import { GroupNode, type TransformNode } from './nodes.js';
import { evaluateOn, laneBuffer, scopeFor } from './read.js';

const positions = laneBuffer(3);
const turns = laneBuffer(4);
const scales = laneBuffer(3);
const factors = laneBuffer(16);
const products = laneBuffer(16);
/** The rotation of the instance being written. */
const r = identity();

/** Writes T · R · S for the scope's block of instances: the columns that are dirty. Returns whether any mirrors. */
function compose(node: TransformNode, scope: Scope, dirty: number, out: Matrices, start: number): boolean {
  const { position, rotation, quaternion, scale } = node.values;
  const { lanes } = scope;
  let mirrored = false;
  if (dirty & POSITION) {
    const stride = evaluateOn(node, 'position', position, scope, positions);
    for (let lane = 0, at = start, from = 0; lane < lanes; lane++, at += 16, from += stride) {
      out[at + 12] = positions[from];
      out[at + 13] = positions[from + 1];
      out[at + 14] = positions[from + 2];
      out[at + 15] = 1;
      out[at + 3] = out[at + 7] = out[at + 11] = 0;
    }
  }
  if (dirty & (ROTATION | SCALE)) {
    const turnStride = evaluateOn(
      node,
      quaternion ? 'quaternion' : 'rotation',
      quaternion ?? rotation,
      scope,
      turns,
    );
    const scaleStride = evaluateOn(node, 'scale', scale, scope, scales);
    const next = scale.length > 1 ? 1 : 0;
    for (let lane = 0, at = start; lane < lanes; lane++, at += 16) {
      if (!lane || turnStride) {
        if (quaternion) quaternionRotation(r, turns, lane * turnStride);
        else eulerRotation(r, turns, lane * turnStride);
      }
      const x = scales[lane * scaleStride];
      const y = scales[lane * scaleStride + next];
      const z = scales[lane * scaleStride + 2 * next];
      for (let k = 0; k < 3; k++) {
        out[at + k] = r[k] * x;
        out[at + 4 + k] = r[4 + k] * y;
        out[at + 8 + k] = r[8 + k] * z;
      }
      if (x * y * z < 0) mirrored = true;
    }
  }
  return mirrored;
}

/** Multiplies each of `products` on the right by a value of 16 numbers. */
function applyFactor(node: TransformNode, scope: Scope, factor?: Numeric | null): void {
  if (!factor) return;
  const stride = evaluateOn(node, 'transform', factor, scope, factors);
  for (let at = 0, from = 0; at < scope.lanes * 16; at += 16, from += stride)
    multiplyAt(products, at, products, at, factors, from);
}

/** Leaves T · R · S · transform · stretch · local in `products`, for the scope's block of instances. */
function composeAll(node: TransformNode, scope: Scope, local?: Numeric): void {
  compose(node, scope, TRANSFORM, products, 0);
  applyFactor(node, scope, node.values.transform);
  applyFactor(node, scope, node.stretch);
  applyFactor(node, scope, local);
}

/** Writes the matrices of a range, each after its own of those in `parent`. Returns whether any of them mirrors. */
export function writeMatrices(range: InstanceRange, dirty: number, out: Matrices, parent?: Matrix): boolean {
  const { mesh, start, count } = range;
  const { local } = range.primitive;
  const isPlain = !(parent || local || mesh.values.transform || mesh.stretch);
  let mirrored = false;
  for (let first = 0; first < count; first += LANES) {
    const scope = scopeFor(mesh, first, count);
    const at = (start + first) * 16;
    if (isPlain) {
      if (compose(mesh, scope, dirty, out, at)) mirrored = true;
      continue;
    }
    composeAll(mesh, scope, local);
    for (let from = 0; from < scope.lanes * 16; from += 16) {
      if (parent)
        multiplyAt(out, at + from, parent, outerInstance(mesh, first + (from >> 4)) * 16, products, from);
      else for (let k = from; k < from + 16; k++) out[at + k] = products[k];
      if (mirrors(out, at + from)) mirrored = true;
    }
  }
  return mirrored;
}

/** A buffer of its own takes longer to make than all else about a group, so single matrices are cut from a longer one. */
let pool = new Float64Array();

function newMatrices(count: number): Matrix {
  if (count > 1) return new Float64Array(count * 16);
  if (!pool.length) pool = new Float64Array(32 * 16);
  const matrix = pool.subarray(0, 16);
  pool = pool.subarray(16);
  return matrix;
}

/** The model matrices of a group's instances. They are reused, so copy them to keep them. */
export function groupMatrices(group: GroupNode): Matrix {
  if (!group.worldIsDirty) return group.world!;
  const parent = group.parent ? groupMatrices(group.parent) : IDENTITY;
  // Instruments show an invisible group too.
  const count = group.count || 1;
  if (group.world?.length !== count * 16) group.world = newMatrices(count);
  for (let first = 0; first < count; first += LANES) {
    const scope = scopeFor(group, first, count);
    composeAll(group, scope);
    for (let lane = 0; lane < scope.lanes; lane++)
      multiplyAt(
        group.world,
        (first + lane) * 16,
        parent,
        outerInstance(group, first + lane) * 16,
        products,
        lane * 16,
      );
  }
  group.worldIsDirty = false;
  return group.world;
}

/** The model matrix of one instance of a node, in double precision. A group's is reused, so copy it to keep it. */
export function worldMatrix(node: TransformNode, instance = 0): Matrix {
  if (node instanceof GroupNode) return groupMatrices(node).subarray(instance * 16, instance * 16 + 16);
  const parent = node.parent ? groupMatrices(node.parent) : IDENTITY;
  const world = identity();
  composeAll(node, scopeFor(node, instance));
  multiplyAt(world, 0, parent, outerInstance(node, instance) * 16, products, 0);
  return world;
}
