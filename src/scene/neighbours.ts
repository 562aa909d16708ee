import type { Slabs } from './slabs.js';

/** In a heap, a slab meets only the latest in each cell: this many, and over all cells its share of a fixed number more. */
const LEAST_STEPS = 64;
const SHARED_STEPS = 2e7;
/** What a close neighbour counts for, since it is then compared in full. */
const CLOSE_STEPS = 8;

/** The least x y z of the cells that a slab touches, then the greatest. */
const cells = new Int32Array(6);

/**
 * Goes through slabs in order, and has each meet the earlier ones that are close to it, from the latest back.
 *
 * There is a hashed grid for each size of slab, in powers of two. A slab is a resident of the cells that it touches in
 * its own grid, and a guest of those in the coarser ones. Two guests of a cell need not meet there.
 */
export function meetNeighbours(slabs: Slabs, meet: (slab: number, earlier: number) => void): void {
  const { levels, populations } = slabs;
  const count = levels.length;
  const grids = [...populations.keys()];
  const widths = grids.map((level) => 2 ** level);
  // Each list is linked from its latest entry. An entry is a slab, and where the entry before it is.
  const latest = new Int32Array(count * 8);
  let entries = new Int32Array(count * 8);
  let used = 2;
  const lastMet = new Int32Array(count);

  /** Returns what is left of the slab's `spare` steps. */
  function walk(slab: number, entry: number, spare: number): number {
    let steps = LEAST_STEPS + spare;
    for (; entry && steps-- > 0; entry = entries[entry + 1]) {
      const earlier = entries[entry];
      if (earlier === slab || lastMet[earlier] === slab) continue;
      lastMet[earlier] = slab;
      if (!slabs.areClose(earlier, slab)) continue;
      steps -= CLOSE_STEPS;
      meet(slab, earlier);
    }
    return steps < spare ? Math.max(0, steps) : spare;
  }

  function enter(slab: number): void {
    const own = levels[slab];
    // A slab with no size, or no finite one, has no grid.
    if (!populations.has(own)) return;
    let spare = Math.ceil(SHARED_STEPS / populations.get(own)!);
    for (let grid = 0; grid < grids.length; grid++) {
      const level = grids[grid];
      if (level < own) continue;
      slabs.cellsOf(slab, widths[grid], cells);
      for (let x = cells[0]; x <= cells[3]; x++)
        for (let y = cells[1]; y <= cells[4]; y++)
          for (let z = cells[2]; z <= cells[5]; z++) {
            // Cells in a row have their lists side by side in memory.
            const residents =
              (((x + Math.imul(y, 7919) + Math.imul(z, 524_287) + level * 101) & 0x3fffffff) % (count * 4)) *
              2;
            const guests = residents + 1;
            if (latest[residents]) spare = walk(slab, latest[residents], spare);
            if (level === own && latest[guests]) spare = walk(slab, latest[guests], spare);
            if (used === entries.length) {
              const full = entries;
              (entries = new Int32Array(used * 2)).set(full);
            }
            const list = level === own ? residents : guests;
            entries[used] = slab;
            entries[used + 1] = latest[list];
            latest[list] = used;
            used += 2;
          }
    }
  }

  for (let slab = 0; slab < count; slab++) enter(slab);
}
