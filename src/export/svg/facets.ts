import type { Effort } from './effort.js';
import { colorAt, type Face } from './faces.js';
import { isEven } from './shading.js';

/** x y r g b. */
export type Corner = number[];
/** A convex polygon over which the colour changes evenly. */
export type Facet = Corner[];

/** By how many of 255 levels the colour in the middle of an edge may miss the mean of its ends. */
const MISS = 3;
/** In CSS pixels. A longer edge could pass by a whole highlight, and a shorter one is not looked at. */
const LONGEST = 28;
const SHORTEST = 2;
const MAX_HALVINGS = 24;

const squaredLength = (a: Corner, b: Corner): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;

/** Cuts a face into facets. Whether an edge is halved depends on that edge alone, so neighbours agree. */
export function facetsOf({ source, points }: Face, effort: Effort): Facet[] {
  const facets: Facet[] = [];
  const cornerAt = (x: number, y: number): Corner => {
    const color = colorAt(source, x, y);
    return [x, y, color[0], color[1], color[2]];
  };
  /** The middle of an edge that must be halved. */
  const middleOf = (a: Corner, b: Corner): Corner | undefined => {
    const squared = squaredLength(a, b);
    if (squared < SHORTEST ** 2) return;
    const middle = cornerAt((a[0] + b[0]) / 2, (a[1] + b[1]) / 2);
    let miss = 0;
    for (let k = 2; k < 5; k++) miss = Math.max(miss, Math.abs(middle[k] - (a[k] + b[k]) / 2));
    return miss > MISS || squared > LONGEST ** 2 ? middle : undefined;
  };
  /** Each of `middles` is that of the edge which starts at the same corner. */
  const refine = (corners: Corner[], middles: (Corner | undefined)[], depth: number): void => {
    effort.spend(8);
    let [edge, longest] = [-1, 0];
    for (let k = 0; k < 3 && depth < MAX_HALVINGS; k++) {
      const squared = middles[k] ? squaredLength(corners[k], corners[(k + 1) % 3]) : 0;
      if (squared > longest) [edge, longest] = [k, squared];
    }
    if (edge < 0) return void facets.push(corners);
    const [a, b, c, middle] = [
      corners[edge],
      corners[(edge + 1) % 3],
      corners[(edge + 2) % 3],
      middles[edge]!,
    ];
    const inner = middleOf(middle, c);
    refine([a, middle, c], [middleOf(a, middle), inner, middles[(edge + 2) % 3]], depth + 1);
    refine([middle, b, c], [middleOf(middle, b), middles[(edge + 1) % 3], inner], depth + 1);
  };

  const corners: Corner[] = [];
  for (let at = 0; at < points.length; at += 2) corners.push(cornerAt(points[at], points[at + 1]));
  if (!source.weights || isEven(source.copy)) return [corners];
  for (let k = 2; k < corners.length; k++) {
    const [a, b, c] = [corners[0], corners[k - 1], corners[k]];
    refine([a, b, c], [middleOf(a, b), middleOf(b, c), middleOf(c, a)], 0);
  }
  return facets;
}
