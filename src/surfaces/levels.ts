/** Segments across triangles. Each end lies on an edge of two vertices, at a share of the way along it. */
export interface LevelLines {
  ends: number[];
  shares: number[];
}

/**
 * Where a value at each vertex passes the whole numbers from `first` to `last`. An edge starts at its lower vertex,
 * and the segments of one line all run the same way. `checkSize` may throw to stop it.
 */
export function levelLines(
  triangles: Uint16Array | Uint32Array,
  values: Float64Array,
  first: number,
  last: number,
  checkSize?: (segments: number) => void,
): LevelLines {
  const ends: number[] = [];
  const shares: number[] = [];
  /** The last level that each vertex has reached. */
  const bands = new Int32Array(values.length);
  for (let k = 0; k < values.length; k++)
    bands[k] = Math.min(Math.max(Math.floor(values[k]), first - 1), last) - first;
  for (let at = 0; at < triangles.length; at += 3) {
    const a = bands[triangles[at]];
    const b = bands[triangles[at + 1]];
    const c = bands[triangles[at + 2]];
    if (a === b && b === c) continue;
    if (Number.isNaN(values[triangles[at]] + values[triangles[at + 1]] + values[triangles[at + 2]])) continue;
    for (let level = first + Math.min(a, b, c) + 1; level <= first + Math.max(a, b, c); level++) {
      for (let rising = 0; rising < 2; rising++)
        for (let k = 0; k < 3; k++) {
          const low = triangles[at + ((k + 1 - rising) % 3)];
          const high = triangles[at + ((k + rising) % 3)];
          if (!(values[low] < level && values[high] >= level)) continue;
          ends.push(low, high);
          shares.push((level - values[low]) / (values[high] - values[low]) || 0);
        }
      if (!(shares.length & 0xffff)) checkSize?.(shares.length / 2);
    }
  }
  return { ends, shares };
}
