import { cross, dot } from 'gl-matrix/esm/vec3.js';
import type { Grid } from './grid.js';
import { gather, setNormal, type Shape } from './shape.js';

/** A normal is taken this share of the way into a triangle, since on a rim the slope may be infinite. */
const INSET = 1e-3;
/** The step of its differences, as a share of a cell. */
const STEP = 1e-7;
/** How many cells beyond a cut the grid's own differences are spoilt by it, or by the steepness near it. */
const MARGIN = 3;
const NOISE = 1e-14;

/** Takes the normals around the triangles of cut cells from the formula. `cell` is the size of one in u and v. */
export function mendRimNormals(
  { across, along }: Grid,
  { positions, normals, parameters }: Required<Pick<Shape, 'positions' | 'normals' | 'parameters'>>,
  triangles: number[],
  cell: number[],
  sign: number,
  pointsAt: (parameters: Float64Array) => Float64Array,
): void {
  const vertices: number[] = [];
  /** For each of those, the size of the triangle in which its normal is taken. */
  const areas = new Float64Array(parameters.length / 2).fill(-1);
  const sites = parameters.slice();
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 2 * triangles[at];
    const b = 2 * triangles[at + 1];
    const c = 2 * triangles[at + 2];
    const area = Math.abs(
      (parameters[b] - parameters[a]) * (parameters[c + 1] - parameters[a + 1]) -
        (parameters[b + 1] - parameters[a + 1]) * (parameters[c] - parameters[a]),
    );
    for (let corner = at; corner < at + 3; corner++) {
      const vertex = triangles[corner];
      if (!(area > areas[vertex])) continue;
      if (areas[vertex] < 0) vertices.push(vertex);
      areas[vertex] = area;
      for (let k = 0; k < 2; k++) {
        const middle = (parameters[a + k] + parameters[b + k] + parameters[c + k]) / 3;
        sites[2 * vertex + k] = parameters[2 * vertex + k] * (1 - INSET) + middle * INSET;
      }
    }
  }
  for (const vertex of vertices.filter((vertex) => vertex < (across + 1) * (along + 1))) {
    const column = vertex % (across + 1);
    const row = (vertex - column) / (across + 1);
    for (let y = Math.max(row - MARGIN, 0); y <= Math.min(row + MARGIN, along); y++)
      for (let x = Math.max(column - MARGIN, 0); x <= Math.min(column + MARGIN, across); x++) {
        const near = y * (across + 1) + x;
        if (areas[near] >= 0 || !Number.isFinite(positions[near * 3])) continue;
        areas[near] = 0;
        vertices.push(near);
      }
  }

  const places = gather(sites, 2, vertices);
  const [here, alongU, alongV] = [-1, 0, 1].map((moved) =>
    pointsAt(places.map((part, k) => (k % 2 === moved ? part + STEP * cell[moved] : part))),
  );
  const [du, dv, normal] = [0, 1, 2].map(() => new Float64Array(3));
  vertices.forEach((vertex, index) => {
    let size = 0;
    for (let k = 0, at = index * 3; k < 3; k++, at++) {
      du[k] = alongU[at] - here[at];
      dv[k] = sign * (alongV[at] - here[at]);
      size += here[at] * here[at];
    }
    cross(normal, du, dv);
    // Where the grid's lines meet in a point, the differences are only rounding.
    if (Math.min(dot(du, du), dot(dv, dv)) > NOISE ** 2 * size)
      setNormal(normals, vertex, normal[0], normal[1], normal[2]);
  });
}
