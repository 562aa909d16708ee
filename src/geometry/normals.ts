import { TRIANGLE_FAN, TRIANGLE_STRIP, TRIANGLES } from './geometry.js';

/**
 * A unit normal for each vertex: the average over the triangles that share its index, out of their
 * counter-clockwise side. Each counts by its angle there, so that it does not matter how a face was cut into
 * triangles. A vertex in no proper triangle gets 0 0 1.
 */
export function averageNormals(
  positions: Float32Array,
  indices: ArrayLike<number> | undefined,
  mode: number,
  out: Float32Array = new Float32Array(positions.length),
): Float32Array {
  const count = indices ? indices.length : positions.length / 3;
  const offset = (i: number) => 3 * (indices ? indices[i] : i);
  const apart = !indices && mode === TRIANGLES;
  out.fill(0);
  for (let i = 0; i + 2 < count; i += mode === TRIANGLES ? 3 : 1) {
    const swap = mode === TRIANGLE_STRIP ? i % 2 : 0;
    const a = offset(mode === TRIANGLE_FAN ? 0 : i + swap);
    const b = offset(i + 1 - swap);
    const c = offset(i + 2);
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const cross = Math.sqrt(x * x + y * y + z * z);
    const dot = ux * vx + uy * vy + uz * vz;
    if (!cross || !isFinite(cross)) continue;
    for (let corner = 0; corner < 3; corner++) {
      const at = corner ? (corner > 1 ? c : b) : a;
      const cos = corner
        ? (corner > 1 ? vx * vx + vy * vy + vz * vz : ux * ux + uy * uy + uz * uz) - dot
        : dot;
      // The angle without atan2, which would take most of the time: exact at every 45°, and within 4.1°.
      const weight = (apart ? 1 : 1 - cos / (Math.abs(cos) + cross)) / cross;
      out[at] += x * weight;
      out[at + 1] += y * weight;
      out[at + 2] += z * weight;
    }
  }
  for (let i = 0; i < out.length; i += 3) {
    const squared = out[i] ** 2 + out[i + 1] ** 2 + out[i + 2] ** 2;
    if (!squared) out[i + 2] = 1;
    // A triangle that shares no vertex has given its own unit normal.
    else if (!apart)
      for (let axis = 0, length = Math.sqrt(squared); axis < 3; axis++) out[i + axis] /= length;
  }
  return out;
}
