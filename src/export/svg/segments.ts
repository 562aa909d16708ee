import { keptSpans } from '../../clipping/kept.js';
import { segmentIndices } from '../../geometry/primitives.js';
import { addScaled, mix } from '../../math/vectors.js';
import { copiesOf, type Copy } from './copies.js';
import { isEdgePass } from './edges.js';
import type { Effort } from './effort.js';
import type { Face } from './faces.js';
import type { Item } from './items.js';
import { heightIn } from './lens.js';
import { extentOf, type Extent } from './polygons.js';
import { colorOf } from './shading.js';

/** In CSS pixels. So short a piece has about one colour and one depth. */
const LONGEST = 10;
/** Lifted by its width like other lines, a hidden edge would show near each corner. */
const EDGE_LIFT = 0.25;

/** A short piece of a line. */
export interface Segment {
  copy: Copy;
  /** x, y and depth. It is lifted as on the screen, so that one on a surface is in front of it. */
  from: number[];
  to: number[];
  extent: Extent;
  /** In CSS pixels. */
  width: number;
  /** r g b from 0 to 255, and alpha. */
  color: number[];
  /** What is in front of it, from one share of its length to another. */
  covers: { start: number; end: number; face?: Face }[];
}

/** The shares of the way between two vertices that are neither cut away nor out of view. */
function shownSpans({ item, world, seen, regions }: Copy, [i, j]: number[]): number[][] {
  let [first, last] = [0, 1];
  for (const limit of item.lens.limits) {
    const [here, there] = [heightIn(limit, seen[i]), heightIn(limit, seen[j])];
    if (!(here >= 0 || there >= 0) || Number.isNaN(here + there)) return [];
    if (here < 0) first = Math.max(first, here / (here - there));
    if (there < 0) last = Math.min(last, here / (here - there));
  }
  return keptSpans(regions, world[i], addScaled(world[j], world[i], -1), 1)
    .map(([start, end]) => [Math.max(start, first), Math.min(end, last)])
    .filter(([start, end]) => start < end);
}

/** The lines of an item. `hairline` is the width of one drawn pixel. */
export function segmentsOf(item: Item, hairline: number, room: Effort): Segment[] {
  const { batch, lens } = item;
  const ends = segmentIndices(batch.geometry);
  const segments: Segment[] = [];
  for (const copy of copiesOf(item)) {
    const width = batch.material.hairlines ? hairline : batch.instances.sizeOf(copy.instance);
    const lift = isEdgePass(item.pass) ? EDGE_LIFT : width + hairline;
    for (let at = 0; at < ends.length && width > 0; at += 2) {
      const vertices = [ends[at], ends[at + 1]];
      for (const span of shownSpans(copy, vertices)) {
        const [a, b] = span.map((share) => mix(copy.seen[vertices[0]], copy.seen[vertices[1]], share));
        const [start, end] = [a, b].map(([x, y, z, w]) => [x / w, y / w, lens.lifted(z / w, lift)]);
        const count = Math.ceil(Math.hypot(end[0] - start[0], end[1] - start[1]) / LONGEST) || 1;
        room.spend(count);
        for (let k = 0; k < count; k++) {
          const [from, to] = [mix(start, end, k / count), mix(start, end, (k + 1) / count)];
          const onScreen = (k + 0.5) / count;
          const share =
            span[0] + ((span[1] - span[0]) * onScreen * a[3]) / (onScreen * a[3] + (1 - onScreen) * b[3]);
          const color = colorOf(copy, {
            vertices,
            weights: [1 - share, share],
            isFront: true,
            face: undefined,
          });
          const extent = extentOf([from[0], from[1], to[0], to[1]]);
          segments.push({ copy, from, to, extent, width, color, covers: [] });
        }
      }
    }
  }
  return segments;
}
