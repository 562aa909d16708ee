import { cross, distance, dot } from 'gl-matrix/esm/vec3.js';
import { addScaled, AXES, unit, wayBetween } from '../math/vectors.js';
import { gridIndices } from './grid.js';
import { pointAt, setNormal, strandsOf, type Shape } from './shape.js';

export const TUBE_SIDES = 16;
/** Points closer than this share of the radius are one, since their direction from each other is mostly rounding. */
const SAME = 0.05;

/** One circle of a tube. */
interface Ring {
  vertex: number;
  centre: number[];
  tangent: number[];
  /** Where the circle starts. */
  start: number[];
  /** Set on a flat end: 1 or -1, as that faces along the tangent or against it. */
  facing?: number;
  isPoint?: boolean;
}

/** The unit vector across a tangent that is closest to a direction. */
function acrossFrom(tangent: number[], direction: number[]): number[] {
  const rest = addScaled(direction, tangent, -dot(direction, tangent));
  if (dot(rest, rest) > 1e-6) return unit(rest);
  return acrossFrom(tangent, AXES[Math.abs(tangent[0]) < 0.5 ? 0 : 1]);
}

const turned = ({ tangent, start }: Ring, angle: number): number[] =>
  addScaled(
    start.map((part) => part * Math.cos(angle)),
    cross([], tangent, start),
    Math.sin(angle),
  );

/** Rings that twist as little as they can. A closed strand's meet, and an open one's get two flat ends. */
function ringsAlong(strand: number[], centreOf: (vertex: number) => number[], radius: number): Ring[] {
  const points: { vertex: number; centre: number[] }[] = [];
  for (const vertex of strand) {
    const centre = centreOf(vertex);
    const isApart = !points.length || distance(centre, points.at(-1)!.centre) > SAME * radius;
    if (isApart) points.push({ vertex, centre });
    else if (vertex === strand.at(-1) && points.length > 1) points[points.length - 1] = { vertex, centre };
  }
  const last = points.length - 1;
  if (!last) return [];
  const isClosed = last > 2 && distance(points[0].centre, points[last].centre) <= SAME * radius;
  const ways = points.slice(1).map(({ centre }, k) => wayBetween(points[k].centre, centre));
  let start = AXES[2];
  const rings = points.map((point, k): Ring => {
    const [before, after] = [
      ways[k - 1] ?? ways[isClosed ? last - 1 : 0],
      ways[k] ?? ways[isClosed ? 0 : k - 1],
    ];
    const sum = addScaled(before, after, 1);
    const tangent = dot(sum, sum) > 1e-12 ? unit(sum) : after;
    return { ...point, tangent, start: (start = acrossFrom(tangent, start)) };
  });
  const [head, tail] = [rings[0], rings[last]];
  if (isClosed) {
    const twist = Math.atan2(dot(head.start, turned(tail, Math.PI / 2)), dot(head.start, tail.start));
    tail.centre = head.centre;
    return rings.map((ring, k) => ({ ...ring, start: turned(ring, (twist * k) / last) }));
  }
  return [
    { ...head, facing: -1, isPoint: true },
    { ...head, facing: -1 },
    ...rings,
    { ...tail, facing: 1 },
    { ...tail, facing: 1, isPoint: true },
  ];
}

/** A tube around a curve. It is round, and of this radius, once each axis is divided by its length in `units`. */
export function tubeAround(curve: Shape, radius: number, units: number[], leftHanded: boolean): Shape {
  const centreOf = (vertex: number): number[] =>
    units.map((size, k) => pointAt(curve.positions, vertex)[k] / size);
  const strands = strandsOf(curve.indices).map((strand) => ringsAlong(strand, centreOf, radius));
  const count = strands.reduce((sum, { length }) => sum + length, 0) * (TUBE_SIDES + 1);
  const positions = new Float64Array(count * 3);
  const normals = new Float32Array(count * 3);
  const uvs = new Float32Array(count * 2);
  const parameters = curve.parameters && new Float64Array(count * 2);
  const indices: number[] = [];
  let vertex = 0;
  for (const rings of strands.filter(({ length }) => length)) {
    for (const index of gridIndices({ across: TUBE_SIDES, along: rings.length - 1 }))
      indices.push(vertex + index);
    rings.forEach(({ vertex: source, centre, tangent, start, facing, isPoint }, row) => {
      const onward = cross([], tangent, start);
      const normal = [0, 0, 0];
      for (let side = 0; side <= TUBE_SIDES; side++, vertex++) {
        const angle = ((leftHanded ? -2 : 2) * Math.PI * side) / TUBE_SIDES;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        for (let k = 0; k < 3; k++) {
          const out = start[k] * cos + onward[k] * sin;
          positions[vertex * 3 + k] = (centre[k] + (isPoint ? 0 : radius * out)) * units[k];
          normal[k] = (facing ? facing * tangent[k] : out) / units[k];
        }
        setNormal(normals, vertex, normal[0], normal[1], normal[2]);
        uvs[vertex * 2] = curve.uvs?.[source * 2] ?? row / (rings.length - 1);
        uvs[vertex * 2 + 1] = side / TUBE_SIDES;
        for (let k = 0; parameters && k < 2; k++)
          parameters[vertex * 2 + k] = curve.parameters![source * 2 + k];
      }
    });
  }
  return { positions, normals, uvs, parameters, indices: new Uint32Array(indices) };
}
