import type { Effort } from './effort.js';
import type { Extent } from './polygons.js';

const MAX_CELLS_ACROSS = 512;
const MAX_CELLS_EACH = 12;

/** Finds the things whose extents meet another. */
export class Grid<Thing extends { extent: Extent }> {
  private readonly cells: (number[] | undefined)[];
  private readonly extents: Float64Array;
  private readonly whole = [Infinity, Infinity, -Infinity, -Infinity];
  private readonly side: number;
  private readonly columns: number;
  /** For each thing, the last search that met it. */
  private readonly met: Uint32Array;
  private search = 0;

  constructor(
    private readonly things: Thing[],
    private readonly effort: Effort,
  ) {
    const { whole } = this;
    let [area, logSum] = [0, 0];
    this.extents = new Float64Array(things.length * 4);
    things.forEach(({ extent }, index) => {
      this.extents.set(extent, index * 4);
      for (let k = 0; k < 4; k++)
        whole[k] = k < 2 ? Math.min(whole[k], extent[k]) : Math.max(whole[k], extent[k]);
      const own = (extent[2] - extent[0]) * (extent[3] - extent[1]);
      area += own;
      logSum += Math.log(own + 0.25);
    });
    const [width, height] = things.length ? [whole[2] - whole[0], whole[3] - whole[1]] : [0, 0];
    // A cell is about as large as a typical thing, unless the large ones would then fill too many.
    const cellArea = Math.max(Math.exp(logSum / things.length), area / things.length / MAX_CELLS_EACH) || 1;
    this.side = Math.max(Math.sqrt(cellArea), Math.max(width, height) / MAX_CELLS_ACROSS);
    this.columns = Math.floor(width / this.side) + 1;
    this.cells = new Array(this.columns * (Math.floor(height / this.side) + 1)).fill(undefined);
    this.met = new Uint32Array(things.length);
    things.forEach(({ extent }, index) =>
      this.visitCells(extent, (cell) => (this.cells[cell] ??= []).push(index)),
    );
  }

  near(extent: Extent): Thing[] {
    const { cells, extents, met, things } = this;
    const [left, top, right, bottom] = extent;
    const search = ++this.search;
    const found: Thing[] = [];
    this.visitCells(extent, (cell) => {
      const members = cells[cell];
      if (!members) return;
      this.effort.spend(members.length / 8);
      for (let k = 0; k < members.length; k++) {
        const index = members[k];
        if (met[index] === search) continue;
        met[index] = search;
        const at = index * 4;
        if (
          extents[at] <= right &&
          extents[at + 1] <= bottom &&
          extents[at + 2] >= left &&
          extents[at + 3] >= top
        )
          found.push(things[index]);
      }
    });
    this.effort.spend(found.length);
    return found;
  }

  private visitCells(extent: Extent, visit: (cell: number) => void): void {
    const { whole, side, columns } = this;
    const first = Math.floor((Math.max(extent[0], whole[0]) - whole[0]) / side);
    const last = (Math.min(extent[2], whole[2]) - whole[0]) / side;
    const lowest = (Math.min(extent[3], whole[3]) - whole[1]) / side;
    for (let row = Math.floor((Math.max(extent[1], whole[1]) - whole[1]) / side); row <= lowest; row++)
      for (let column = first; column <= last; column++) visit(row * columns + column);
  }
}
