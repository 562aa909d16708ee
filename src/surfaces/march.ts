import { checkRoom } from '../scene/limits.js';
import type { MeshNode } from '../scene/nodes.js';
import { evaluateOn, laneBuffer, scopeFor } from '../scene/read.js';
import type { Field } from '../values/equation.js';
import { LANES, stepsOf } from '../values/value.js';
import { trianglesOfCube } from './cube-cases.js';
import { stepsOver } from './grid.js';
import { allowingHoles } from './sampling.js';

/** A row of samples is one run of a formula. */
export const MAX_CELLS = LANES - 6;

/** The edges of a lattice along which a field changes sign, and the triangles between them. */
export interface Crossings {
  /** The lower end of each, as x y z. */
  starts: number[];
  axes: number[];
  /** The field at both ends. */
  values: number[];
  triangles: number[];
}

const results = laneBuffer(1);

/** Marching cubes, over so many cells along each of three ranges. It keeps two layers of samples at a time. */
export function march(mesh: MeshNode, equation: Field, box: number[][], cells: number): Crossings {
  const [xs, ys, zs] = box.map((range) => stepsOver(range, cells));
  const side = cells + 1;
  const area = side * side;
  const field = allowingHoles(equation.fieldOnRow);
  const samples = new Float64Array(2 * area);
  /** For each square of a layer, which of its corners are below zero. */
  const squares = new Uint8Array(2 * area);
  /** For each sample, the vertices on the three edges that start there. */
  const vertices = new Int32Array(6 * area);
  const crossings: Crossings = { starts: [], axes: [], values: [], triangles: [] };
  const { starts, axes, values, triangles } = crossings;
  const layerAt = (z: number): number => (z & 1) * area;

  function sampleLayer(z: number): void {
    const layer = layerAt(z);
    const scope = scopeFor(mesh);
    scope.step = 0;
    scope.lanes = side;
    scope.point.set(xs);
    scope.point[2 * LANES] = zs[z];
    for (let y = 0, at = layer; y < side; y++) {
      scope.point[LANES] = ys[y];
      evaluateOn(mesh, 'equation', field, scope, results);
      for (let x = 0; x < side; x++) samples[at++] = results[x];
    }
    for (let y = 0; y < cells; y++)
      for (let x = 0, at = layer + y * side, corners = 0; x < side; x++, at++) {
        corners = ((corners >> 1) & 5) | (samples[at] < 0 ? 2 : 0) | (samples[at + side] < 0 ? 8 : 0);
        squares[at] = corners;
      }
    vertices.fill(-1, 3 * layer, 3 * (layer + area));
  }

  function vertexOn(edge: number, x: number, y: number, z: number): number {
    const axis = edge % 3;
    const corner = (edge - axis) / 3;
    x += corner & 1;
    y += (corner >> 1) & 1;
    z += corner >> 2;
    const at = layerAt(z) + y * side + x;
    if (vertices[at * 3 + axis] < 0) {
      vertices[at * 3 + axis] = axes.push(axis) - 1;
      starts.push(xs[x], ys[y], zs[z]);
      values.push(samples[at], samples[axis > 1 ? (at + area) % (2 * area) : at + (axis ? side : 1)]);
    }
    return vertices[at * 3 + axis];
  }

  sampleLayer(0);
  for (let z = 0; z < cells; z++) {
    sampleLayer(z + 1);
    const [below, above] = [layerAt(z), layerAt(z + 1)];
    for (let y = 0; y < cells; y++)
      // A square is noted at its corner with the greater x.
      for (let x = 0, at = y * side + 1; x < cells; x++, at++) {
        const inside = squares[below + at] | (squares[above + at] << 4);
        if (!inside || inside === 255) continue;
        const edges = trianglesOfCube(inside);
        for (let k = 0; k < edges.length; k++) triangles.push(vertexOn(edges[k], x, y, z));
      }
    checkRoom(mesh.scene!.batches.totals, {
      vertices: axes.length,
      steps: axes.length * stepsOf(equation.slopes),
    });
  }
  return crossings;
}
