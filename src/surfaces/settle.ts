import { dot } from 'gl-matrix/esm/vec3.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Field } from '../values/equation.js';
import { sample } from './sampling.js';

const STEPS = 3;

/**
 * Moves points onto one equation, or onto two at once, by Newton's method. `cell` is the size of one along each axis:
 * distances are measured in those, and a step of more than one is not taken.
 */
export function settle(mesh: MeshNode, fields: Field[], positions: Float64Array, cell: number[]): void {
  const [a, b, way] = [0, 1, 2].map(() => [0, 0, 0]);
  for (let step = 0; step < STEPS; step++) {
    const [first, second] = fields.map(({ slopes }) => sample(mesh, 'equation', slopes, { positions }));
    for (let vertex = 0, at = 0; at < first.length; vertex++, at += 4) {
      for (let k = 0; k < 3; k++) {
        a[k] = first[at + 1 + k] * cell[k];
        b[k] = second ? second[at + 1 + k] * cell[k] : 0;
      }
      const [aa, ab, bb] = [dot(a, a), dot(a, b), second ? dot(b, b) : 1];
      const [f, g] = [first[at], second ? second[at] : 0];
      for (let k = 0; k < 3; k++)
        way[k] = (a[k] * (f * bb - g * ab) + b[k] * (g * aa - f * ab)) / (aa * bb - ab * ab);
      if (dot(way, way) < 1) for (let k = 0; k < 3; k++) positions[vertex * 3 + k] -= way[k] * cell[k];
    }
  }
}
