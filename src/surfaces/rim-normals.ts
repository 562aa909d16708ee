import type { Grid } from './grid.js';
import { setNormal, type Shape } from './shape.js';

/** A normal is taken this share of the way into a triangle, since on a rim the slope may be infinite. */
const INSET = 1e-3;
/** The step of its differences, as a share of a cell. */
const STEP = 1e-7;
/** How many cells beyond a cut the grid's own differences are spoilt by it, or by the steepness near it. */
const MARGIN = 3;

/** Takes the normals around the triangles of cut cells from the formula. `cell` is the size of one in u and v. */
export function mendRimNormals(
  { across, along }: Grid,
  { positions, normals, parameters }: Required<Omit<Shape, 'indices'>>,
  triangles: number[],
  cell: number[],
  sign: number,
  pointsAt: (parameters: Float64Array) => Float64Array,
): void {
  /** For each vertex, where its normal is taken, and the area of the triangle in which that lies. */
  const sites = new Map<number, number[]>();
  const placeOf = (vertex: number): number[] => [parameters[vertex * 2], parameters[vertex * 2 + 1]];
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = triangles.slice(at, at + 3);
    const places = corners.map(placeOf);
    const [a, b, c] = places;
    const area = Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
    corners.forEach((vertex, k) => {
      if (area <= (sites.get(vertex)?.[2] ?? -1)) return;
      const inset = places[k].map((part, j) => part + INSET * ((a[j] + b[j] + c[j]) / 3 - part));
      sites.set(vertex, [...inset, area]);
    });
  }
  for (const vertex of [...sites.keys()]) {
    const [column, row] = [vertex % (across + 1), Math.floor(vertex / (across + 1))];
    for (let y = Math.max(row - MARGIN, 0); row <= along && y <= Math.min(row + MARGIN, along); y++)
      for (let x = Math.max(column - MARGIN, 0); x <= Math.min(column + MARGIN, across); x++) {
        const near = y * (across + 1) + x;
        if (Number.isFinite(positions[near * 3]) && !sites.has(near)) sites.set(near, placeOf(near));
      }
  }

  const probes: number[] = [];
  for (const [u, v] of sites.values()) probes.push(u, v, u + STEP * cell[0], v, u, v + STEP * cell[1]);
  const points = pointsAt(Float64Array.from(probes));
  let at = 0;
  for (const vertex of sites.keys()) {
    const [ux, uy, uz, vx, vy, vz] = [3, 4, 5, 6, 7, 8].map((k) => points[at + k] - points[at + (k % 3)]);
    const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
    // Where the grid's lines meet in a point, the differences are only rounding.
    const [du, dv] = [Math.hypot(ux, uy, uz), Math.hypot(vx, vy, vz)];
    const noise = 1e-14 * Math.hypot(points[at], points[at + 1], points[at + 2]);
    if (Math.min(du, dv) > noise) setNormal(normals, vertex, sign * x, sign * y, sign * z);
    at += 9;
  }
}
