/** A rim that turns by more than about 25° around one of its segments has a corner there. */
const LEAST_SINE = 0.4;
/** In cells, how far a corner may lie from the ends of the segment that cuts it off. */
const FURTHEST = 3;
/** A corner is moved this share of the way to that segment, to be inside what is kept. */
const INSET = 0.01;

/** A corner's u and v, and the two cuts between which it belongs. */
export interface Corner {
  place: number[];
  from: number;
  to: number;
}

const wedge = (a: number[], b: number[]): number => a[0] * b[1] - a[1] * b[0];

/**
 * Where the rim on both sides of a segment would meet, if that is outside. `rim` leads from each cut to the next, with
 * what is kept on its left. `places` has their u and v, and `cell` the size of one in those.
 */
export function likelyCorners(rim: Map<number, number>, places: Float64Array, cell: number[]): Corner[] {
  const way = (from: number, to: number): number[] =>
    cell.map((size, k) => (places[2 * to + k] - places[2 * from + k]) / size);
  const corners: Corner[] = [];
  for (const [before, from] of rim) {
    const to = rim.get(from) ?? -1;
    const after = rim.get(to);
    if (after === undefined) continue;
    const [arriving, across, leaving] = [way(before, from), way(from, to), way(to, after)];
    const turn = wedge(arriving, leaving);
    if (!(turn > LEAST_SINE * Math.hypot(...arriving) * Math.hypot(...leaving))) continue;
    const onward = arriving.map((part) => (part * wedge(across, leaving)) / turn);
    if (!(wedge(onward, across) > 1e-4 && Math.hypot(...onward) < FURTHEST)) continue;
    const place = cell.map(
      (size, k) => places[2 * from + k] + size * (onward[k] * (1 - INSET) + (across[k] * INSET) / 2),
    );
    corners.push({ place, from, to });
  }
  return corners;
}
