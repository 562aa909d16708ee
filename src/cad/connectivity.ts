import { nextCorner } from '../geometry/corners.js';
import { TOLERANCE, weld } from '../geometry/weld.js';
import { adjacencyOf, NO_TWIN, triangleOf, type Adjacency } from './adjacency.js';
import { OPEN, shellsOf, type Shells } from './shells.js';

/** The triangles of some primitives that move as one. */
export interface TriangleSoup {
  positions: Float32Array;
  /** Zero, or missing, where it is lit flat. */
  normals?: Float32Array;
  triangles: Uint32Array;
  /** For each triangle, which primitive it is from. */
  parts: Uint32Array;
  /** The longest side of its box. */
  size: number;
}

/** How a soup's triangles hang together. Those with no area are left out. */
export interface Connectivity extends Shells {
  points: Float32Array;
  /** Three points for each triangle. */
  corners: Int32Array;
  /** Four numbers for each triangle, with its winding put right. */
  planes: Float32Array;
  /** Two points for each edge that is always drawn. */
  creases: Uint32Array;
  /** Two points and two triangles for each edge that is drawn where it is on the outline. */
  bends: Uint32Array;
  /** 0 unless all shells are closed. Then 1 if they run counter-clockwise round their outside, else -1. */
  winding: number;
}

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** Faces that turn by more than this make a crease, so a chamfer of 30° has its lines and a hole with 16 sides none. */
const CREASE = cosine(25);
/** The same where the normals run on smoothly, and so say that the faces stand for something round. */
const SMOOTH_CREASE = cosine(65);
const SAME_NORMAL = cosine(5);
/** A triangle that is no higher than this many tolerances has no plane of its own. */
const SLIVER = 4;

const dotAt = (list: Float32Array, a: number, b: number): number =>
  list[a] * list[b] + list[a + 1] * list[b + 1] + list[a + 2] * list[b + 2];

/** Drops the triangles whose corners are not three points, in place. Returns the points of the rest. */
function cornersOf({ triangles, parts }: TriangleSoup, pointOf: Int32Array): Int32Array {
  const corners = new Int32Array(triangles.length);
  let kept = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    const a = pointOf[triangles[at]];
    const b = pointOf[triangles[at + 1]];
    const c = pointOf[triangles[at + 2]];
    if (!(Math.min(a, b, c) >= 0) || a === b || b === c || c === a) continue;
    parts[kept / 3] = parts[at / 3];
    for (let k = 0; k < 3; k++, kept++) corners[kept] = pointOf[(triangles[kept] = triangles[at + k])];
  }
  return corners.subarray(0, kept);
}

/** Each triangle's plane, and six times the volume within them all. */
function planesOf(
  points: Float32Array,
  corners: Int32Array,
  windings: Int8Array,
  twins: Int32Array,
  size: number,
): [Float32Array, number] {
  const planes = new Float32Array(windings.length * 4);
  const ways = new Float64Array(9);
  /** Each with its longest side. */
  const slivers: number[] = [];
  let volume = 0;
  for (let triangle = 0; triangle < windings.length; triangle++) {
    let [longest, most] = [0, 0];
    for (let k = 0, side = triangle * 3; k < 9; k += 3, side++) {
      for (let axis = 0; axis < 3; axis++)
        ways[k + axis] = points[corners[nextCorner(side)] * 3 + axis] - points[corners[side] * 3 + axis];
      const squared = ways[k] ** 2 + ways[k + 1] ** 2 + ways[k + 2] ** 2;
      if (squared > most) [longest, most] = [side, squared];
    }
    const x = (ways[1] * ways[5] - ways[2] * ways[4]) * windings[triangle];
    const y = (ways[2] * ways[3] - ways[0] * ways[5]) * windings[triangle];
    const z = (ways[0] * ways[4] - ways[1] * ways[3]) * windings[triangle];
    const area = Math.sqrt(x * x + y * y + z * z);
    const at = corners[triangle * 3] * 3;
    const height = x * points[at] + y * points[at + 1] + z * points[at + 2];
    volume += height;
    if (area < Math.sqrt(most) * size * TOLERANCE * SLIVER) slivers.push(longest);
    if (!area) continue;
    planes[triangle * 4] = x / area;
    planes[triangle * 4 + 1] = y / area;
    planes[triangle * 4 + 2] = z / area;
    planes[triangle * 4 + 3] = -height / area;
  }
  // A sliver mends a seam, and counts as part of the face along it. That may be another sliver.
  for (const side of [...slivers, ...slivers.reverse()]) {
    const from = triangleOf(twins[side]) * 4;
    if (twins[side] !== NO_TWIN) planes.copyWithin(triangleOf(side) * 4, from, from + 4);
  }
  return [planes, volume];
}

function edgesOf(
  { normals, triangles }: TriangleSoup,
  corners: Int32Array,
  planes: Float32Array,
  { twins, borders, junctions }: Adjacency,
): Pick<Connectivity, 'creases' | 'bends'> {
  const creases: number[] = [];
  const bends = new Uint32Array(corners.length * 2);
  let used = 0;
  const addCrease = (side: number): number => creases.push(corners[side], corners[nextCorner(side)]);
  const agreement = (side: number, other: number): number =>
    dotAt(planes, triangleOf(side) * 4, triangleOf(other) * 4);
  const isSmoothAt = (corner: number, twin: number): boolean => {
    const other = corners[twin] === corners[corner] ? twin : nextCorner(twin);
    return !!normals && dotAt(normals, triangles[corner] * 3, triangles[other] * 3) > SAME_NORMAL;
  };
  const addBend = (side: number, twin: number): void => {
    const [a, b] = [triangleOf(side), triangleOf(twin)];
    if (planes[a * 4] === planes[b * 4] && planes[a * 4 + 1] === planes[b * 4 + 1])
      if (planes[a * 4 + 2] === planes[b * 4 + 2]) return;
    bends[used++] = corners[side];
    bends[used++] = corners[nextCorner(side)];
    bends[used++] = a;
    bends[used++] = b;
  };

  borders.forEach(addCrease);
  for (const sides of junctions) {
    const agreements = sides.map((side) => Math.abs(agreement(side, sides[0])));
    if (agreements.some((each) => each < CREASE)) addCrease(sides[0]);
  }
  for (let side = 0; side < corners.length; side++) {
    const twin = twins[side];
    if (twin < side) continue;
    const turn = agreement(side, twin);
    if (
      turn > CREASE ||
      (turn > SMOOTH_CREASE && isSmoothAt(side, twin) && isSmoothAt(nextCorner(side), twin))
    )
      addBend(side, twin);
    else addCrease(side);
  }
  return { creases: Uint32Array.from(creases), bends: bends.slice(0, used) };
}

/** It takes time in proportion to the triangles, and uses up the soup. */
export function connectivityOf(soup: TriangleSoup): Connectivity {
  const { points, pointOf } = weld(soup.positions, soup.size);
  const corners = cornersOf(soup, pointOf);
  const parts = soup.parts.subarray(0, corners.length / 3);
  const adjacency = adjacencyOf(corners, points.length / 3, parts);
  const { windings, owners } = shellsOf(corners, adjacency, parts);
  const [planes, volume] = planesOf(points, corners, windings, adjacency.twins, soup.size);
  const winding = owners.includes(OPEN) ? 0 : Math.sign(volume);
  return { points, corners, planes, windings, owners, winding, ...edgesOf(soup, corners, planes, adjacency) };
}
