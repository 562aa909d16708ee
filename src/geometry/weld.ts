/** Vertices this close, as a share of the mesh's size, are one: a seam's two sides differ by their rounding. */
export const TOLERANCE = 1e-6;
/** The side of a cell, in tolerances. Few vertices are then near enough to a wall to look behind it. */
const CELL = 32;
/** Keeps round numbers off the walls. */
const SHIFT = 0.37;

interface Welded {
  /** x y z of each distinct place. */
  points: Float32Array;
  /** For each vertex its point, or -1 where it is not finite. */
  pointOf: Int32Array;
}

/** Finds the vertices that share a place. */
export function weld(positions: Float32Array, size: number): Welded {
  const count = positions.length / 3;
  const near = size * TOLERANCE || 1;
  const scale = 1 / (near * CELL);
  const bits = 33 - Math.clz32(count);
  const slots = new Int32Array(2 ** bits).fill(-1);
  const points = new Float32Array(positions.length);
  const pointOf = new Int32Array(count).fill(-1);
  let found = 0;

  const cellOf = (part: number): number => Math.floor(part * scale + SHIFT);
  /** From a cell's slot on: the first that holds this place, or is free. */
  const search = (i: number, j: number, k: number, x: number, y: number, z: number): number => {
    const mixed = Math.imul(i, 0x2545f491) + Math.imul(j, 0x4f6cdd1d) + Math.imul(k, 0x27d4eb2f);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> (32 - bits);
    for (; slots[slot] >= 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = slots[slot] * 3;
      if (
        Math.max(Math.abs(points[at] - x), Math.abs(points[at + 1] - y), Math.abs(points[at + 2] - z)) <= near
      )
        break;
    }
    return slot;
  };

  for (let vertex = 0; vertex < count; vertex++) {
    const x = positions[vertex * 3];
    const y = positions[vertex * 3 + 1];
    const z = positions[vertex * 3 + 2];
    if (!isFinite(x + y + z)) continue;
    const own = search(cellOf(x), cellOf(y), cellOf(z), x, y, z);
    let point = slots[own];
    for (let i = cellOf(x - near); point < 0 && i <= cellOf(x + near); i++)
      for (let j = cellOf(y - near); point < 0 && j <= cellOf(y + near); j++)
        for (let k = cellOf(z - near); point < 0 && k <= cellOf(z + near); k++)
          point = slots[search(i, j, k, x, y, z)];
    if (point < 0) {
      point = slots[own] = found++;
      points[point * 3] = x;
      points[point * 3 + 1] = y;
      points[point * 3 + 2] = z;
    }
    pointOf[vertex] = point;
  }
  return { points: points.slice(0, found * 3), pointOf };
}
