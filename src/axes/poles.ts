import { LINES, TRIANGLES, type Geometry } from '../geometry/geometry.js';
import type { Box } from '../math/bounds.js';
import { quantileBox } from '../math/quantiles.js';

/** The bulk is the middle half of the vertices, since the rims of poles add many of their own. */
const TAIL = 0.25;
/** In heights of the bulk: how far above it a pole rises at least, and how much of one is shown. */
const LEAST_RISE = 5;
const POLE_ROOM = 2.5;
/** From its summit to the next vertex it falls by this share of its rise. At 1/x that is a half or more. */
const LEAST_FALL = 0.45;

/** The greatest value of `sign` times one coordinate, and the least among the vertices that are joined to that one. */
function summitOf({ positions, indices, mode }: Geometry, axis: number, sign: number): number[] {
  const corners = mode === TRIANGLES ? 3 : 2;
  let [summit, beside] = [-Infinity, Infinity];
  for (let at = 0; at < indices!.length; at += corners) {
    let [most, least] = [-Infinity, Infinity];
    for (let corner = 0; corner < corners; corner++) {
      const height = positions[indices![at + corner] * 3 + axis] * sign;
      most = Math.max(most, height);
      least = Math.min(least, height);
    }
    if (most > summit) [summit, beside] = [most, least];
    else if (most === summit) beside = Math.min(beside, least);
  }
  return [summit, beside];
}

/**
 * The box that cuts a plot off a little way up each pole, and is open elsewhere. Each axis is judged alone, since
 * they may have unlike units. A peak with a rounded top is no pole, however high it is.
 */
export function fenceOf(geometry: Geometry): Box {
  const { positions, indices, mode, bounds } = geometry;
  const bulk = quantileBox(positions, TAIL);
  const sides = [...bounds.min, ...bounds.max];
  return bulk.map((edge, k) => {
    const [axis, sign] = [k % 3, k < 3 ? -1 : 1];
    const size = bulk[axis + 3] - bulk[axis];
    const isJoined = indices && (mode === TRIANGLES || mode === LINES);
    if (!isJoined || !(size > 0 && (sides[k] - edge) * sign > size * LEAST_RISE)) return sign * Infinity;
    const [summit, beside] = summitOf(geometry, axis, sign);
    return geometry.poles?.[k] || summit - beside > (summit - edge * sign) * LEAST_FALL
      ? edge + sign * size * POLE_ROOM
      : sign * Infinity;
  });
}
