import type { Slabs } from './slabs.js';

/** In a heap, a slab meets only the latest in each cell: this many, and over all cells its share of a fixed number more. */
const LEAST_STEPS = 64;
const SHARED_STEPS = 2e7;
/** What a close neighbour counts for, since it is then compared in full. */
const CLOSE_STEPS = 8;

/**
 * Goes through slabs in order, and has each meet the earlier ones that are close to it, from the latest back.
 *
 * There is a hashed grid for each size of slab, in powers of two. A slab is a resident of the cells that it touches in
 * its own grid, and a guest of those in the coarser ones. Two guests of a cell need not meet there.
 */
export function meetNeighbours(
  slabs: Slabs,
  sizes: number[],
  meet: (slab: number, earlier: number) => void,
): void {
  const levels = sizes.map((size) => Math.ceil(Math.log2(size * 3)));
  const populations = new Map<number, number>();
  for (const level of levels) if (isFinite(level)) populations.set(level, (populations.get(level) ?? 0) + 1);
  // Each list is linked from its latest entry. An entry is a slab, and where the entry before it is.
  const latest = new Int32Array(sizes.length * 8);
  const entries = [0];
  const cells = new Int32Array(6);
  const lastMet = new Int32Array(sizes.length);

  /** What is left of the current slab's share. */
  let spare = 0;

  const walk = (slab: number, list: number): void => {
    let steps = LEAST_STEPS + spare;
    for (let entry = latest[list]; entry && steps-- > 0; entry = entries[entry + 1]) {
      const earlier = entries[entry];
      if (earlier === slab || lastMet[earlier] === slab) continue;
      lastMet[earlier] = slab;
      if (!slabs.areClose(earlier, slab)) continue;
      steps -= CLOSE_STEPS;
      meet(slab, earlier);
    }
    spare = Math.max(0, Math.min(spare, steps));
  };
  const enter = (slab: number, level: number): void => {
    const isResident = level === levels[slab];
    // The grids are shifted, since flat scenes often lie at 0.
    for (let k = 0, width = 2 ** level; k < 6; k++)
      cells[k] = Math.floor(slabs.end(slab, k % 3, k < 3 ? -1 : 1) / width + 0.37);
    for (let x = cells[0]; x <= cells[3]; x++)
      for (let y = cells[1]; y <= cells[4]; y++)
        for (let z = cells[2]; z <= cells[5]; z++) {
          // Cells in a row have their lists side by side in memory.
          const residents =
            (((x + y * 7919 + z * 524_287 + level * 101) & 0x3fffffff) % (sizes.length * 4)) * 2;
          const list = isResident ? residents : residents + 1;
          walk(slab, residents);
          if (isResident) walk(slab, residents + 1);
          latest[list] = entries.push(slab, latest[list]) - 2;
        }
  };

  const grids = [...populations.keys()];
  levels.forEach((own, slab) => {
    spare = SHARED_STEPS / populations.get(own)!;
    // A slab with no size, or no finite one, has no grid.
    if (spare) for (const level of grids) if (level >= own) enter(slab, level);
  });
}
