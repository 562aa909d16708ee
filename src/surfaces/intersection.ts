import type { MeshNode } from '../scene/nodes.js';
import type { Field } from '../values/equation.js';
import { mayBreak } from './breaks.js';
import { edgeKey, placesAlong } from './cuts.js';
import { levelLines } from './levels.js';
import { sample } from './sampling.js';
import { settle } from './settle.js';
import { isFiniteAt, strandsOf, type Shape } from './shape.js';

/** How many cells each point is from a field's zero, going by its slope there. */
function distancesTo(mesh: MeshNode, { slopes }: Field, positions: Float64Array, cell: number[]): number[] {
  const found = sample(mesh, 'equation', slopes, { positions });
  return Array.from({ length: positions.length / 3 }, (_, k) =>
    Math.abs(found[k * 4] / Math.hypot(...cell.map((size, axis) => size * found[k * 4 + 1 + axis]))),
  );
}

/** The curve in which the second of two fields crosses the surface of the first. */
export function intersection(mesh: MeshNode, surface: Shape, fields: Field[], cell: number[]): Shape {
  const other = fields[1];
  const lines = levelLines(surface.indices, sample(mesh, 'equation', other.field, surface), 0, 0);
  const vertices = new Map<number, number>();
  const [ends, shares]: number[][] = [[], []];
  const segments = lines.shares.map((share, k) => {
    const edge = lines.ends.slice(2 * k, 2 * k + 2);
    const key = edgeKey(edge[0], edge[1]);
    if (!vertices.has(key)) {
      vertices.set(key, shares.push(share) - 1);
      ends.push(...edge);
    }
    return vertices.get(key)!;
  });
  const positions = placesAlong(surface.positions, 3, ends, shares);
  const before = mayBreak(other.field) && distancesTo(mesh, other, positions, cell);
  settle(mesh, fields, positions, cell);
  // A sign also changes at a jump, which is far from any zero, and at a pole, which Newton's method flees.
  if (before)
    distancesTo(mesh, other, positions, cell).forEach((distance, k) => {
      if (distance > Math.min(0.5, Math.max(2 * before[k], 1e-3))) positions.fill(NaN, k * 3, k * 3 + 3);
    });
  const indices = strandsOf(segments).flatMap((strand) =>
    strand.flatMap((to, k) =>
      k && isFiniteAt(positions, strand[k - 1]) && isFiniteAt(positions, to) ? [strand[k - 1], to] : [],
    ),
  );
  return { positions, indices: new Uint32Array(indices) };
}
