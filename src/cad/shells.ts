import { NO_TWIN, triangleOf, type Adjacency } from './adjacency.js';

/** In place of a part, for a triangle that is not on a closed shell. */
export const OPEN = -1;

export interface Shells {
  /** For each triangle: 1, or -1 where it is wound against most of those that it hangs together with. */
  windings: Int8Array;
  /** For each triangle, the part that its shell belongs to, or `OPEN`. */
  owners: Int32Array;
}

/** Gives each triangle its winding, and the first triangle of its patch: all that it reaches through twins. */
function findPatches(corners: Int32Array, twins: Int32Array): [windings: Int8Array, firsts: Int32Array] {
  const count = corners.length / 3;
  const windings = new Int8Array(count);
  const firsts = new Int32Array(count);
  const patch = new Int32Array(count);
  for (let first = 0; first < count; first++) {
    if (windings[first]) continue;
    windings[(patch[0] = first)] = 1;
    let [size, votes] = [1, 0];
    for (let k = 0; k < size; k++) {
      const triangle = patch[k];
      firsts[triangle] = first;
      votes += windings[triangle];
      for (let side = triangle * 3; side < triangle * 3 + 3; side++) {
        const twin = twins[side];
        if (twin === NO_TWIN || windings[triangleOf(twin)]) continue;
        // Neighbours that agree run along their edge in opposite ways.
        windings[(patch[size++] = triangleOf(twin))] =
          corners[side] === corners[twin] ? -windings[triangle] : windings[triangle];
      }
    }
    if (votes < 0) for (let k = 0; k < size; k++) windings[patch[k]] *= -1;
  }
  return [windings, firsts];
}

/** A shell is all that hangs together. It is closed if each of its edges has an even number of sides. */
export function shellsOf(
  corners: Int32Array,
  { twins, borders, junctions }: Adjacency,
  parts: Uint32Array,
): Shells {
  const [windings, firsts] = findPatches(corners, twins);
  const shellOf = (triangle: number): number => {
    for (; firsts[triangle] !== triangle; triangle = firsts[triangle])
      firsts[triangle] = firsts[firsts[triangle]];
    return triangle;
  };
  for (const sides of junctions)
    for (const side of sides) firsts[shellOf(triangleOf(side))] = shellOf(triangleOf(sides[0]));
  const shellOwners = Int32Array.from(parts);
  for (const side of borders) shellOwners[shellOf(triangleOf(side))] = OPEN;
  for (const sides of junctions) if (sides.length % 2) shellOwners[shellOf(triangleOf(sides[0]))] = OPEN;
  return { windings, owners: shellOwners.map((_, triangle) => shellOwners[shellOf(triangle)]) };
}
