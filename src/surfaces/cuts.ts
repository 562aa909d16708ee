/** An edge is halved this often. A root's rim then lies within a thousandth of a cell's height. */
export const HALVINGS = 24;

/** Where an edge breaks, as two shares of its length on either side. It goes by `edgeKey`, from the lower vertex. */
export type Breaks = Map<number, number[]>;

const MAX_VERTICES = 2 ** 26;

/** One number for two vertices in their order. */
export const edgeKey = (a: number, b: number): number => a * MAX_VERTICES + b;

/** For some edges of two vertices each, the places at a share of their length. A vertex has `size` numbers. */
export function placesAlong(
  places: ArrayLike<number>,
  size: number,
  ends: number[],
  shares: ArrayLike<number>,
): Float64Array {
  const found = new Float64Array(shares.length * size);
  for (let edge = 0; edge < shares.length; edge++)
    for (let k = 0; k < size; k++) {
      const from = places[ends[2 * edge] * size + k];
      found[edge * size + k] = from + (places[ends[2 * edge + 1] * size + k] - from) * shares[edge];
    }
  return found;
}

/** Cuts cells at the edges that leave what is kept, or break. Each cut is a new vertex, after those that there were. */
export class Cuts {
  /** For each cut, the vertex on whose side it lies, and the other end of its edge. */
  readonly ends: number[] = [];
  /** From each cut to the next along a rim, with what is kept on the left. Cuts count from 0 here. */
  readonly rim = new Map<number, number>();
  /** Whether a break's edge starts at a vertex, which is quicker to see than the break is to look up. */
  private readonly broken: Uint8Array;
  private readonly furthest: number[] = [];
  private readonly vertices = new Map<number, number>();

  constructor(
    private readonly kept: Uint8Array,
    private readonly breaks: Breaks = new Map(),
  ) {
    this.broken = new Uint8Array(kept.length);
    for (const key of breaks.keys()) this.broken[Math.floor(key / MAX_VERTICES)] = 1;
  }

  joins(a: number, b: number): boolean {
    const { kept, breaks } = this;
    return (
      !!(kept[a] && kept[b]) &&
      !(this.broken[Math.min(a, b)] && breaks.has(a < b ? edgeKey(a, b) : edgeKey(b, a)))
    );
  }

  /** Adds what is left of a segment to a list. */
  addSegment(segments: number[], a: number, b: number): void {
    if (this.joins(a, b)) segments.push(a, b);
    else {
      if (this.kept[a]) segments.push(a, this.cut(a, b));
      if (this.kept[b]) segments.push(this.cut(b, a), b);
    }
  }

  /** Adds what is left of a cell, of which some edge is cut, to a list of triangles. */
  addCell(triangles: number[], corners: number[]): void {
    const corner = (k: number): number => corners[k % corners.length];
    for (let start = 1; start <= corners.length; start++) {
      if (!this.kept[corner(start)] || this.joins(corner(start - 1), corner(start))) continue;
      const piece = [this.cut(corner(start), corner(start - 1)), corner(start)];
      let end = start;
      while (this.joins(corner(end), corner(end + 1))) piece.push(corner(++end));
      piece.push(this.cut(corner(end), corner(end + 1)));
      this.rim.set(piece.at(-1)! - this.kept.length, piece[0] - this.kept.length);
      // Where a jump ends inside the cell, its two sides are in one piece. No triangle may have both.
      const isSlit = piece.length === corners.length + 2;
      const hub = isSlit ? 2 : 0;
      for (let k = +!isSlit; k < piece.length - 1; k++)
        if (k !== hub && k + 1 !== hub) triangles.push(piece[hub], piece[k], piece[k + 1]);
    }
  }

  /** For each cut, the last place on its edge that is accepted, and the first that is not. */
  find(
    places: Float64Array,
    size: number,
    accepts: (places: Float64Array) => Uint8Array,
  ): { inner: Float64Array; outer: Float64Array } {
    const high = new Float64Array(this.furthest);
    const low = new Float64Array(high.length);
    const middle = new Float64Array(high.length);
    for (let step = 0; step < HALVINGS; step++) {
      for (let k = 0; k < middle.length; k++) middle[k] = (low[k] + high[k]) / 2;
      const accepted = accepts(placesAlong(places, size, this.ends, middle));
      for (let k = 0; k < middle.length; k++) (accepted[k] ? low : high)[k] = middle[k];
    }
    return {
      inner: placesAlong(places, size, this.ends, low),
      outer: placesAlong(places, size, this.ends, high),
    };
  }

  private cut(from: number, toward: number): number {
    const { vertices, breaks } = this;
    const key = edgeKey(from, toward);
    if (!vertices.has(key)) {
      vertices.set(key, this.kept.length + vertices.size);
      this.ends.push(from, toward);
      this.furthest.push(breaks.get(key)?.[0] ?? 1 - (breaks.get(edgeKey(toward, from))?.[1] ?? 0));
    }
    return vertices.get(key)!;
  }
}
