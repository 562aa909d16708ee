import { TRIANGLES, type Geometry } from './geometry.js';
import { segmentIndices } from './primitives.js';

// WebGL draws lines one pixel wide on most devices, so each segment becomes a rectangle that the shader widens.

const CORNERS = [0, 1, 2, 2, 3, 0];

interface Ribbon extends Geometry {
  /** Two vertex indices for each segment. */
  ends: Uint32Array;
}

/** The plain ones, and the mitred ones. */
const ribbons = [new WeakMap<Geometry, Ribbon>(), new WeakMap<Geometry, Ribbon>()];

type Numbers = Float32Array | Uint8Array;

/** Copies each end's numbers to its two corners, into `old` where there is one. */
function spread<T extends Numbers>(ends: Uint32Array, size: number, from?: T, old?: T): T | undefined {
  if (!from) return;
  const to = old ?? new (from.constructor as new (length: number) => T)(ends.length * 2 * size);
  for (let end = 0, at = 0; end < ends.length; end++, at += 2 * size)
    for (let k = 0; k < size; k++) to[at + k] = to[at + size + k] = from[ends[end] * size + k];
  return to;
}

function rectangles(count: number): Uint32Array {
  const indices = new Uint32Array(count * 6);
  for (let rectangle = 0; rectangle < count; rectangle++)
    for (let k = 0; k < 6; k++) indices[rectangle * 6 + k] = rectangle * 4 + CORNERS[k];
  return indices;
}

/**
 * Four vertices a segment. The tangent of each holds the segment's other end, and the side that it moves to: ±1, or
 * ±2 at a joint that is `mitred`.
 */
export function ribbonOf(lines: Geometry, mitred: boolean): Geometry {
  const known = ribbons[+mitred].get(lines);
  if (known && known.version === lines.version) return known;
  const ends = known?.ends ?? segmentIndices(lines);
  const tangents = known?.tangents ?? new Float32Array(ends.length * 8);
  const onward = known?.onward ?? (mitred ? new Float32Array(ends.length * 6) : undefined);
  const { positions } = lines;
  for (let end = 0, at = 0; end < ends.length; end++, at += 8) {
    const next = (end + (end % 2 ? 1 : ends.length - 1)) % ends.length;
    const joined = onward && ends[end] === ends[next];
    for (let k = 0; k < 3; k++) {
      tangents[at + k] = tangents[at + 4 + k] = positions[ends[end ^ 1] * 3 + k];
      if (joined)
        onward[end * 6 + k] = onward[end * 6 + 3 + k] =
          positions[ends[next ^ 1] * 3 + k] - positions[ends[end] * 3 + k];
    }
    tangents[at + 3] = -(tangents[at + 7] = joined ? 2 : 1);
  }
  const ribbon = Object.assign(known ?? {}, {
    mode: TRIANGLES,
    ends,
    positions: spread(ends, 3, lines.positions, known?.positions)!,
    normals: spread(ends, 3, lines.normals, known?.normals),
    uvs: spread(ends, 2, lines.uvs, known?.uvs),
    colors: spread(ends, 4, lines.colors, known?.colors),
    joints: spread(ends, 4, lines.joints, known?.joints),
    weights: spread(ends, 4, lines.weights, known?.weights),
    tangents,
    onward,
    indices: known?.indices ?? rectangles(ends.length / 2),
    bounds: lines.bounds,
    version: lines.version,
  } satisfies Ribbon);
  ribbons[+mitred].set(lines, ribbon);
  return ribbon;
}
