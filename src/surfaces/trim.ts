import type { MeshNode } from '../scene/nodes.js';
import type { Field } from '../values/equation.js';
import type { Numeric } from '../values/value.js';
import { Cuts } from './cuts.js';
import { keepWhere, sample } from './sampling.js';
import { settle } from './settle.js';
import { gather, joined, setNormal, type Shape } from './shape.js';

/** Cuts the surface of one equation, or the curve of two, to where they have a meaning and `where` holds. */
export function trim(
  mesh: MeshNode,
  shape: Shape,
  fields: Field[],
  where: Numeric | undefined,
  cell: number[],
): Shape {
  const domains = fields.flatMap(({ domain }) => (domain ? [domain] : []));
  if (!where && !domains.length) return shape;
  const accepts = (positions: Float64Array): Uint8Array => {
    const accepted = new Uint8Array(positions.length / 3).fill(1);
    for (const domain of domains)
      sample(mesh, 'equation', domain, { positions }).forEach((value, k) => {
        if (!Number.isFinite(value)) accepted[k] = 0;
      });
    if (where) keepWhere(accepted, mesh, where, { positions });
    return accepted;
  };
  const { positions, normals, indices } = shape;
  const kept = accepts(positions);
  if (!kept.includes(0)) return shape;

  const cuts = new Cuts(kept);
  const left: number[] = [];
  for (let at = 0; at < indices.length; at += normals ? 3 : 2) {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
    if (!normals) cuts.addSegment(left, a, b);
    else if (kept[a] && kept[b] && kept[c]) left.push(a, b, c);
    else if (kept[a] || kept[b] || kept[c]) cuts.addCell(left, [a, b, c]);
  }
  // Just inside a root's rim the field is too steep to follow. Just outside, it is flat and leads to the rim.
  const { inner, outer } = cuts.find(positions, 3, accepts);
  settle(mesh, fields, outer, cell);
  kept.forEach((isKept, vertex) => isKept || positions.fill(NaN, vertex * 3, vertex * 3 + 3));
  const trimmed = { positions: joined(positions, outer), indices: new Uint32Array(left) };
  if (!normals) return trimmed;

  const sources = cuts.ends.filter((_, k) => !(k % 2));
  const all = joined(normals, gather(normals, 3, sources));
  const slopes = sample(mesh, 'equation', fields[0].slopes, { positions: inner });
  sources.forEach((_, k) =>
    setNormal(all, kept.length + k, slopes[k * 4 + 1], slopes[k * 4 + 2], slopes[k * 4 + 3]),
  );
  return { ...trimmed, normals: all };
}
