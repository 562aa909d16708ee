import type { Bvh } from '../geometry/bvh.js';
import { boxReach } from '../math/bounds.js';

const box = new Float64Array(6);

/**
 * Visits each item whose leaf reaches inside all the planes. Of two branches, the one further inside the last
 * plane goes first, and `visit` may move that plane to cut the search short.
 */
export function visitWithin(
  { boxes, links, order }: Bvh,
  planes: number[][],
  visit: (item: number) => void,
): void {
  const last = planes[planes.length - 1];
  const enter = (node: number): Float64Array => {
    for (let k = 0; k < 6; k++) box[k] = boxes[node * 6 + k];
    return box;
  };
  const isOutside = (plane: number[]): boolean => boxReach(box, plane) < 0;
  for (const waiting = links.length ? [0] : []; waiting.length;) {
    const node = waiting.pop()!;
    enter(node);
    if (planes.some(isOutside)) continue;
    const link = links[node * 2];
    const end = link + links[node * 2 + 1];
    for (let k = link; k < end; k++) visit(order[k]);
    if (end > link) continue;
    if (boxReach(enter(link), last) > boxReach(enter(node + 1), last)) waiting.push(node + 1, link);
    else waiting.push(link, node + 1);
  }
}
