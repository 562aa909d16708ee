import { cross, length, normalize } from 'gl-matrix/esm/vec3.js';
import { boundsOf } from '../math/bounds.js';
import type { Grid } from './grid.js';

/** Points closer than this share of the surface's size are one point. It allows for a range typed as 0 to 6.283. */
const SAME = 3e-4;

const [du, dv, normal] = [0, 0, 0].map(() => new Float64Array(3));

const gap = (p: Float64Array, a: number, b: number): number =>
  Math.abs(p[a] - p[b]) + Math.abs(p[a + 1] - p[b + 1]) + Math.abs(p[a + 2] - p[b + 2]);

/** The direction of one grid line at its vertex `index` of `last`, across a seam and beside holes too. */
function tangent(
  out: Float64Array,
  p: Float64Array,
  at: number,
  step: number,
  index: number,
  last: number,
  near: number,
): void {
  const start = at - index * step;
  const closed = (!index || index === last) && last > 2 && gap(p, start, start + last * step) <= near;
  const neighbour = (offset: number): number => {
    const place = closed ? (index + offset + last) % last : index + offset;
    const from = start + place * step;
    return place >= 0 && place <= last && Number.isFinite(p[from] + p[from + 1] + p[from + 2]) ? from : -1;
  };
  const before = neighbour(-1);
  const after = neighbour(1);
  const way = after < 0 ? -1 : 1;
  const next = after < 0 ? before : after;
  const beyond = neighbour(2 * way);
  for (let k = 0; k < 3; k++)
    if (before >= 0 && after >= 0) out[k] = p[after + k] - p[before + k];
    else if (next < 0) out[k] = 0;
    // At an edge, the parabola through three points is as good as the middle difference elsewhere.
    else if (beyond >= 0) out[k] = way * (4 * p[next + k] - 3 * p[at + k] - p[beyond + k]);
    else out[k] = way * (p[next + k] - p[at + k]);
}

/** Where a whole grid line is one point, its normal is the mean of those on the lines beside it. */
function mendPole(
  p: Float64Array,
  normals: Float32Array,
  line: number[],
  beside: number,
  near: number,
): void {
  const [start, step, last] = line;
  for (let k = 1; k <= last; k++) if (!(gap(p, start, start + k * step) <= near)) return;
  normal.fill(0);
  for (let k = 0; k < last * 3; k++)
    normal[k % 3] += normals[start + beside + Math.floor(k / 3) * step + (k % 3)];
  if (!length(normal)) return;
  normalize(normal, normal);
  for (let k = 0; k <= last; k++) normals.set(normal, start + k * step);
}

/** The surface's radius, roughly: that of its border and of the two grid lines through its middle. */
function roughRadius(across: number, along: number, p: Float64Array): number {
  const points: number[] = [];
  const add = (column: number, row: number): void => {
    const at = (row * (across + 1) + column) * 3;
    points.push(p[at], p[at + 1], p[at + 2]);
  };
  for (const row of [0, along >> 1, along]) for (let column = 0; column <= across; column++) add(column, row);
  for (const column of [0, across >> 1, across]) for (let row = 0; row <= along; row++) add(column, row);
  return boundsOf(new Float64Array(points)).radius;
}

/** Unit normals ∂u × ∂v, times `sign`, from the differences between neighbours. */
export function gridNormals(
  { across, along }: Grid,
  p: Float64Array,
  normals: Float32Array,
  sign: number,
): void {
  const up = (across + 1) * 3;
  const near = roughRadius(across, along, p) * SAME;
  for (let row = 0, at = 0; row <= along; row++)
    for (let column = 0; column <= across; column++, at += 3) {
      let x = NaN;
      let y = 0;
      let z = 0;
      if (row && column && row < along && column < across) {
        const ux = p[at + 3] - p[at - 3];
        const uy = p[at + 4] - p[at - 2];
        const uz = p[at + 5] - p[at - 1];
        const vx = p[at + up] - p[at - up];
        const vy = p[at + up + 1] - p[at - up + 1];
        const vz = p[at + up + 2] - p[at - up + 2];
        x = uy * vz - uz * vy;
        y = uz * vx - ux * vz;
        z = ux * vy - uy * vx;
      }
      if (!Number.isFinite(x + y + z) && Number.isFinite(p[at] + p[at + 1] + p[at + 2])) {
        tangent(du, p, at, 3, column, across, near);
        tangent(dv, p, at, up, row, along, near);
        cross(normal, du, dv);
        x = normal[0];
        y = normal[1];
        z = normal[2];
      }
      const scale = sign / Math.sqrt(x * x + y * y + z * z);
      const proper = scale * 0 === 0 && scale !== 0;
      // A point with no tangent plane borrows from the row before it.
      normals[at] = proper ? x * scale : row ? normals[at - up] : 0;
      normals[at + 1] = proper ? y * scale : row ? normals[at - up + 1] : 0;
      normals[at + 2] = proper ? z * scale : row ? normals[at - up + 2] : sign;
    }
  mendPole(p, normals, [0, 3, across], up, near);
  mendPole(p, normals, [along * up, 3, across], -up, near);
  mendPole(p, normals, [0, up, along], 3, near);
  mendPole(p, normals, [across * 3, up, along], -3, near);
}
