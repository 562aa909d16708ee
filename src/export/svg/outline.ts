import { MARGIN } from './lens.js';
import { pathData, simplified } from './path-data.js';
import type { Polygon } from './polygons.js';

/** Where paths have their corners: on whole numbers, so that they are short and can be compared. */
export class Lattice {
  private readonly offset: number;
  private readonly stride: number;

  /** `scale` is how many steps make a CSS pixel. */
  constructor(
    readonly scale: number,
    height: number,
  ) {
    // A large point may reach well past the margin.
    this.offset = 32 * MARGIN * scale;
    this.stride = Math.ceil(height * scale) + 2 * this.offset;
  }

  keyOf(x: number, y: number): number {
    return Math.round(x * this.scale) * this.stride + Math.round(y * this.scale) + this.offset;
  }

  /** In steps. */
  pointOf(key: number): number[] {
    const x = Math.floor(key / this.stride);
    return [x, key - x * this.stride - this.offset];
  }
}

/** The border of a union of polygons that do not overlap. An edge that two of them share drops out. */
export class Outline {
  /** From the key of each corner to those that its edges lead to. */
  private readonly edges = new Map<number, number[]>();

  constructor(private readonly lattice: Lattice) {}

  /** `size` is how many numbers each corner has, of which x and y are the first. */
  add(points: Polygon, size = 2): void {
    const { edges, lattice } = this;
    let from = lattice.keyOf(points[points.length - size], points[points.length - size + 1]);
    for (let at = 0; at < points.length; at += size) {
      const to = lattice.keyOf(points[at], points[at + 1]);
      if (to === from) continue;
      const back = edges.get(to);
      const twin = back ? back.indexOf(from) : -1;
      if (twin >= 0) {
        back![twin] = back![back!.length - 1];
        back!.pop();
      } else if (!edges.get(from)?.push(to)) edges.set(from, [to]);
      from = to;
    }
  }

  /** The keys of the ends of each edge. */
  get border(): number[][] {
    return [...this.edges].flatMap(([from, ends]) => ends.map((to) => [from, to]));
  }

  /** Its loops as path data. It is empty afterwards. */
  trace(): string {
    const { edges, lattice } = this;
    let data = '';
    for (const [start, ends] of edges)
      while (ends.length) {
        const keys = [start];
        for (let key = ends.pop()!; key !== start; key = edges.get(key)!.pop()!) keys.push(key);
        // The leftmost point is a true corner, and so a good one to keep.
        const first = keys.reduce((least, key, k) => (key < keys[least] ? k : least), 0);
        const loop = [...keys.slice(first), ...keys.slice(0, first + 1)].map((key) => lattice.pointOf(key));
        const corners = simplified(loop).slice(0, -1);
        if (corners.length > 2) data += `${pathData(corners)}z`;
      }
    return data;
  }
}
