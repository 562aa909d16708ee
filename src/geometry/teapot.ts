import { boundsOf } from '../math/bounds.js';
import { clamp } from '../math/vectors.js';
import type { Geometry } from './geometry.js';
import { tessellate, type Patch } from './patches.js';

// The control points are Martin Newell's (University of Utah, 1975; public domain), in their usual
// proportions and with the bottom that was added later. His 32 Bézier patches are symmetric, so one row of
// numbers here stands for a whole ring of control points. Each curve has four rows and shares its last.

/** Radius and height, from below. The lid is widened from 1.3 to 1.4, which closes the gap round it. */
// prettier-ignore
const ROUND_PARTS = {
  bottom: [[0, 0], [1.425, 0], [1.5, 0.075], [1.5, 0.15]],
  body: [
    [1.5, 0.15], [1.5, 0.225], [2, 0.45], [2, 0.9], [2, 1.35], [1.75, 1.875],
    [1.5, 2.4], [1.4375, 2.53125], [1.3375, 2.53125], [1.4, 2.4],
  ],
  lid: [[1.4, 2.4], [1.4, 2.55], [0.4, 2.55], [0.2, 2.7], [0, 2.85], [0.8, 3.15], [0, 3.15]],
};

/** x and y of the left edge as seen from +z, of the right edge, and the bulge in z. */
// prettier-ignore
const TUBES = {
  handle: [
    [-1.9, 0.6, -2, 0.9, 0.3], [-2.65, 0.9375, -2.5, 1.125, 0.3], [-3, 1.35, -2.7, 1.575, 0.3],
    [-3, 1.8, -2.7, 1.8, 0.3], [-3, 2.25, -2.7, 2.025, 0.3], [-2.5, 2.25, -2.3, 2.025, 0.3],
    [-1.5, 2.25, -1.6, 2.025, 0.3],
  ],
  spout: [
    [1.7, 1.425, 1.7, 0.6, 0.66], [2.6, 1.425, 3.1, 0.825, 0.66], [2.3, 2.1, 2.4, 2.025, 0.25],
    [2.7, 2.4, 3.3, 2.4, 0.25], [2.8, 2.475, 3.525, 2.49375, 0.25], [2.9, 2.475, 3.45, 2.5125, 0.15],
    [2.8, 2.4, 3.2, 2.4, 0.15],
  ],
};

/** The four control points of each arc of a ring, counter-clockwise as seen from above. */
type Ring = (row: number[]) => number[][][];

// prettier-ignore
const roundRing: Ring = ([r, y]) => {
  const k = 0.56 * r;
  return [
    [[0, y, -r], [-k, y, -r], [-r, y, -k], [-r, y, 0]],
    [[-r, y, 0], [-r, y, k], [-k, y, r], [0, y, r]],
    [[0, y, r], [k, y, r], [r, y, k], [r, y, 0]],
    [[r, y, 0], [r, y, -k], [k, y, -r], [0, y, -r]],
  ];
};

// prettier-ignore
const tubeRing: Ring = ([x0, y0, x1, y1, z]) => [
  [[x0, y0, 0], [x0, y0, z], [x1, y1, z], [x1, y1, 0]],
  [[x1, y1, 0], [x1, y1, -z], [x0, y0, -z], [x0, y0, 0]],
];

const blend = (p: number[][], a: number, b: number, c: number, d: number) => [
  p[0][0] * a + p[1][0] * b + p[2][0] * c + p[3][0] * d,
  p[0][1] * a + p[1][1] * b + p[2][1] * c + p[3][1] * d,
  p[0][2] * a + p[1][2] * b + p[2][2] * c + p[3][2] * d,
];
const bezier = (points: number[][], t: number, s = 1 - t) =>
  blend(points, s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t);
const tangent = (points: number[][], t: number, s = 1 - t) =>
  blend(points, -s * s, s * s - 2 * s * t, 2 * s * t - t * t, t * t);

/** The patches of one part, which the image wraps once. */
function part(rows: number[][], ring: Ring): Patch[] {
  const heights = [0];
  for (let i = 3; i < rows.length; i += 3) {
    heights.push(heights.at(-1)! + Math.hypot(rows[i][0] - rows[i - 3][0], rows[i][1] - rows[i - 3][1]));
  }
  return heights.slice(1).flatMap((top, curve) => {
    const rings = rows.slice(curve * 3, curve * 3 + 4).map(ring);
    const [bottom, total] = [heights[curve], heights.at(-1)!];
    return rings[0].map((_, arc, arcs): Patch => {
      // The control points of the curve up each column, and of its slope round the ring.
      const columns = new Map<number, number[][][]>();
      return (u, v) => {
        if (!columns.has(u))
          columns.set(
            u,
            [bezier, tangent].map((at) => rings.map((each) => at(each[arc], u))),
          );
        const [column, slopes] = columns.get(u)!;
        const [x, y, z] = bezier(column, v);
        // At a pole the ring has no direction, so the normal is taken just beside it.
        const [ax, ay, az] = bezier(slopes, clamp(v, 1e-6, 1 - 1e-6));
        const [bx, by, bz] = tangent(column, v);
        const [nx, ny, nz] = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
        const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
        const height = bottom * (1 - v) + top * v;
        return [x, y, z, nx / length, ny / length, nz / length, (arc + u) / arcs.length, height / total];
      };
    });
  });
}

/** The Utah teapot, with its spout toward +x. `segments` counts round the body, as on a sphere. */
export function teapot(segments = 48): Geometry {
  const perPatch = Math.max(2, Math.round(segments / 4));
  const geometry = tessellate(perPatch, perPatch, [
    ...Object.values(ROUND_PARTS).flatMap((rows) => part(rows, roundRing)),
    ...Object.values(TUBES).flatMap((rows) => part(rows, tubeRing)),
  ]);
  const { min, max } = geometry.bounds;
  const positions = geometry.positions.map((x, i) => (x - (min[i % 3] + max[i % 3]) / 2) / (max[0] - min[0]));
  return { ...geometry, positions, bounds: boundsOf(positions) };
}
