import type { Patch } from './patches.js';

// Angles are in turns. Rounding makes sin(half a turn) exactly 0, so that seams and poles close.
export const sin = (turns: number) => Math.round(Math.sin(turns * 2 * Math.PI) * 1e9) / 1e9;
export const cos = (turns: number) => sin(turns + 0.25);

/** A point on the +z side, with a normal that has no x, turned about the y axis. */
function turned(
  turns: number,
  x: number,
  y: number,
  z: number,
  ny: number,
  nz: number,
  s: number,
  t: number,
) {
  const c = cos(turns);
  const d = sin(turns);
  const length = Math.sqrt(ny * ny + nz * nz);
  return [x * c + z * d, y, z * c - x * d, (nz * d) / length, ny / length, (nz * c) / length, s, t];
}

/** A level edge, centred on x = 0. */
export type Edge = [y: number, z: number, width: number];

/** Flat faces from a lower edge to an upper one, evenly spread round the y axis. */
export const faces = (count: number, [y0, z0, w0]: Edge, [y1, z1, w1]: Edge, first = 0): Patch[] =>
  [...Array(count)].map((_, i) => (u, v) => {
    const x = (u - 0.5) * (w0 + (w1 - w0) * v);
    const s = 0.5 + x / (w0 || w1);
    return turned(first + i / count, x, y0 + (y1 - y0) * v, z0 + (z1 - z0) * v, z0 - z1, y1 - y0, s, v);
  });

/** A profile spun round the y axis, with the seam at the back. */
export const lathe =
  (profile: (v: number) => [y: number, radius: number, ny: number, outward: number]): Patch =>
  (u, v) =>
    turned(u - 0.5, 0, ...profile(v), u, v);

/** A disc that faces +z, or a cap at the top (1) or the bottom (-1). */
export const disc =
  (end: number): Patch =>
  (u, v) => {
    const radius = ((end || 1) * (1 - v)) / 2;
    const x = radius * sin(u - 0.5);
    const up = -radius * cos(u - 0.5);
    return turned(0, x, end ? end / 2 : up, -end * up, end, end ? 0 : 1, 0.5 + x, 0.5 + up);
  };
