import type { Numeric } from '../values/value.js';
import { late } from './late.js';
import { MOVED, PLACE, SCALED, TURNED, type SceneNode } from './node.js';
import { enterCopies, laneBuffer, run } from './read.js';
import { eulerRotation } from './rotation.js';

export { RADIANS } from './rotation.js';

const IDENTITY = new Float64Array(16).map((_, k) => +!(k % 5));

export const newMatrix = (): Float64Array => IDENTITY.slice();

const positions = laneBuffer(3);
const turns = laneBuffer(4);
const scales = laneBuffer(3);
const factors = laneBuffer(16);
const products = laneBuffer(16);
/** The rotation of the copy being written. */
const r = newMatrix();

type Matrices = Float32Array | Float64Array;

/** Writes T · R · S for the scope's block of copies: the columns that are stale. Returns whether any mirrors. */
function compose(node: SceneNode, lanes: number, stale: number, out: Matrices, start: number): boolean {
  const { position, rotation, quaternion, scale } = node.values as Record<string, Numeric>;
  let mirrored = false;
  if (stale & MOVED) {
    const stride = run(node, 'position', position, positions);
    for (let lane = 0, at = start, from = 0; lane < lanes; lane++, at += 16, from += stride) {
      out[at + 12] = positions[from];
      out[at + 13] = positions[from + 1];
      out[at + 14] = positions[from + 2];
      out[at + 15] = 1;
      out[at + 3] = out[at + 7] = out[at + 11] = 0;
    }
  }
  if (stale & (TURNED | SCALED)) {
    const turnStride = run(node, quaternion ? 'quaternion' : 'rotation', quaternion ?? rotation, turns);
    const scaleStride = run(node, 'scale', scale, scales);
    const next = scale.length > 1 ? 1 : 0;
    for (let lane = 0, at = start; lane < lanes; lane++, at += 16) {
      if (!lane || turnStride) {
        if (quaternion) late.quaternionRotation?.(r, turns, lane * turnStride);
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

/** Whether a matrix turns a right hand into a left one. */
export const mirrors = (m: Matrices, at: number): boolean =>
  m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
    m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]) <
  0;

/** a · b, for matrices that lie anywhere in long arrays, which gl-matrix cannot reach. `out` may be `a`. */
export function multiplyInto(
  out: Matrices,
  at: number,
  a: Float64Array,
  aAt: number,
  b: Matrices,
  bAt: number,
): void {
  for (let row = 0; row < 4; row++) {
    const x = a[aAt + row];
    const y = a[aAt + row + 4];
    const z = a[aAt + row + 8];
    const w = a[aAt + row + 12];
    for (let k = 0; k < 16; k += 4)
      out[at + k + row] = x * b[bAt + k] + y * b[bAt + k + 1] + z * b[bAt + k + 2] + w * b[bAt + k + 3];
  }
}

/** a · b, as a new matrix. */
export function product(a: Float64Array, b: Float64Array): Float64Array {
  const out = new Float64Array(16);
  multiplyInto(out, 0, a, 0, b, 0);
  return out;
}

/** Multiplies each of `products` on the right by a value of 16 numbers. */
function applyFactor(node: SceneNode, lanes: number, factor: unknown): void {
  if (!factor) return;
  const stride = run(node, 'transform', factor as Numeric, factors);
  for (let at = 0, from = 0; at < lanes * 16; at += 16, from += stride)
    multiplyInto(products, at, products, at, factors, from);
}

/**
 * Writes parent · T · R · S · transform · local for the copies from `first` up to `end`.
 * Returns whether any of them mirrors.
 */
export function placeCopies(
  node: SceneNode,
  { first, end, local }: { first: number; end: number; local?: Numeric },
  stale: number,
  out: Matrices,
  at: number,
  parent: Float64Array | null | undefined = node.parent && worldMatrix(node.parent),
): boolean {
  const { transform } = node.values;
  let mirrored = false;
  for (let lanes; first < end; first += lanes) {
    lanes = enterCopies(node, first, end);
    if (parent || transform || local || node.stretch) {
      compose(node, lanes, PLACE, products, 0);
      applyFactor(node, lanes, transform);
      applyFactor(node, lanes, node.stretch);
      applyFactor(node, lanes, local);
      for (let lane = 0; lane < lanes; lane++, at += 16) {
        multiplyInto(out, at, parent ?? IDENTITY, 0, products, lane * 16);
        if (mirrors(out, at)) mirrored = true;
      }
    } else {
      if (compose(node, lanes, stale, out, at)) mirrored = true;
      at += lanes * 16;
    }
  }
  return mirrored;
}

/** The model matrix of a node, or of one copy of a mesh, in double precision. A group's is reused, so copy it to keep it. */
export function worldMatrix(node: SceneNode, copy = 0): Float64Array {
  if (node.placed) return node.world!;
  const world = node.world ?? new Float64Array(16);
  placeCopies(node, { first: copy, end: copy + 1 }, PLACE, world, 0);
  if ((node.placed = node.kind === 'group')) node.world = world;
  return world;
}
