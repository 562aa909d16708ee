import type { MeshNode } from '../scene/nodes.js';
import type { Field } from '../values/equation.js';
import { mayBreak } from './breaks.js';
import { march, type Crossings } from './march.js';
import { sample } from './sampling.js';
import { gather, setNormal, type Shape } from './shape.js';

/** One step of Newton's method finishes a vertex that is within this share of its edge. */
const CLOSE = 0.03;
/** The others are found by halving their edges so often. */
const HALVINGS = 10;
/** A field that still changes by this share after that has a pole or a jump there, and no zero. */
const JUMP_LEFT = 0.2;

/** Where a straight line between two values is zero. */
function shareOfZero(from: number, to: number): number {
  const share = from / (from - to);
  return share >= 0 && share <= 1 ? share : 0.5;
}

/** Moves some vertices along their edges to the field's zeros. One whose edge has none becomes NaN. */
function bisect(
  mesh: MeshNode,
  { field }: Field,
  { starts, axes, values }: Crossings,
  lengths: number[],
  vertices: number[],
  all: Float64Array,
): void {
  const positions = gather(all, 3, vertices);
  const lows = Float64Array.from(vertices, (vertex) => starts[vertex * 3 + axes[vertex]]);
  const ends = gather(values, 2, vertices);
  let share = 1;
  for (let step = 0; step < HALVINGS; step++) {
    share /= 2;
    for (let k = 0; k < vertices.length; k++)
      positions[k * 3 + axes[vertices[k]]] = lows[k] + share * lengths[axes[vertices[k]]];
    const found = sample(mesh, 'equation', field, { positions });
    for (let k = 0; k < vertices.length; k++) {
      const isLow = found[k] < 0 === ends[2 * k] < 0;
      ends[2 * k + +!isLow] = found[k];
      if (isLow) lows[k] = positions[k * 3 + axes[vertices[k]]];
    }
  }
  const most = mayBreak(field) ? JUMP_LEFT : Infinity;
  vertices.forEach((vertex, k) => {
    const axis = axes[vertex];
    const left = Math.abs((ends[2 * k + 1] - ends[2 * k]) / (values[2 * vertex + 1] - values[2 * vertex]));
    all[vertex * 3 + axis] = lows[k] + share * lengths[axis] * shareOfZero(ends[2 * k], ends[2 * k + 1]);
    if (!(left < most) || !Number.isFinite(ends[2 * k] + ends[2 * k + 1]))
      all.fill(NaN, vertex * 3, vertex * 3 + 3);
  });
}

/** The zeros of a field within a box. Its front is the side on which the field is positive. */
export function implicitShape(mesh: MeshNode, equation: Field, box: number[][], cells: number): Shape {
  const crossings = march(mesh, equation, box, cells);
  const { starts, axes, values, triangles } = crossings;
  const lengths = box.map(([from, to]) => (to - from) / cells);
  const positions = new Float64Array(starts);
  const normals = new Float32Array(starts.length);
  const writeNormal = (vertex: number, slopes: Float64Array, at: number): void => {
    if (!setNormal(normals, vertex, slopes[at + 1], slopes[at + 2], slopes[at + 3]))
      normals[vertex * 3 + axes[vertex]] = values[2 * vertex] < 0 ? 1 : -1;
  };
  for (let vertex = 0; vertex < axes.length; vertex++)
    positions[vertex * 3 + axes[vertex]] +=
      lengths[axes[vertex]] * shareOfZero(values[2 * vertex], values[2 * vertex + 1]);

  const slopes = sample(mesh, 'equation', equation.slopes, { positions });
  const astray: number[] = [];
  for (let vertex = 0; vertex < axes.length; vertex++) {
    const axis = axes[vertex];
    const at = vertex * 3 + axis;
    const value = slopes[vertex * 4];
    const slope = slopes[vertex * 4 + 1 + axis];
    const step = value && value / slope;
    const share = (positions[at] - step - starts[at]) / lengths[axis];
    // At a pole, the field slopes against its change of sign.
    const isZero = !value || (slope > 0 === values[2 * vertex] < 0 && Number.isFinite(slope));
    if (isZero && Math.abs(step) < CLOSE * lengths[axis] && Math.abs(share - 0.5) < 0.501) {
      positions[at] -= step;
      writeNormal(vertex, slopes, vertex * 4);
    } else astray.push(vertex);
  }
  bisect(mesh, equation, crossings, lengths, astray, positions);
  const mended = sample(mesh, 'equation', equation.slopes, { positions: gather(positions, 3, astray) });
  astray.forEach((vertex, k) => writeNormal(vertex, mended, k * 4));

  const indices = new Uint32Array(triangles.length);
  const second = mesh.scene!.leftHanded ? 2 : 1;
  let used = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    const a = (indices[used] = triangles[at]);
    const b = (indices[used + 1] = triangles[at + second]);
    const c = (indices[used + 2] = triangles[at + 3 - second]);
    if (Number.isFinite(positions[a * 3] + positions[b * 3] + positions[c * 3])) used += 3;
  }
  return { positions, normals, indices: indices.subarray(0, used) };
}
