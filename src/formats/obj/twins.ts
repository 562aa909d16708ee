import { TRIANGLES } from '../../geometry/geometry.js';
import { hash } from '../../math/hash.js';
import { emptyBatch, type Batch } from './read.js';

/**
 * For each face, a hash of its edges as they run, and one of them reversed. They go by where the corners are, since
 * a twin may have vertices of its own.
 */
function edgeHashes(batches: Batch[], positions: Float32Array): Uint32Array {
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const places = new Int32Array(bits.length / 3);
  // -0 has other bits than 0.
  for (let k = 0; k < bits.length; k++)
    places[(k / 3) | 0] = hash(places[(k / 3) | 0], positions[k] ? bits[k] : 0);
  const hashes = new Uint32Array(batches.reduce((sum, { sizes }) => sum + sizes.length * 2, 0));
  let at = 0;
  for (const { corners, sizes } of batches)
    for (let face = 0, corner = 0; face < sizes.length; face++, at += 2) {
      const end = corner + sizes.array[face] * 3;
      for (let from = places[corners.array[end - 3]]; corner < end; corner += 3) {
        const to = places[corners.array[corner]];
        hashes[at] += hash(from, to);
        hashes[at + 1] += hash(to, from);
        from = to;
      }
    }
  return hashes;
}

/** For each face, the number of its first reversed twin, counted from 1, or else 0. */
function findTwins(hashes: Uint32Array): Uint32Array {
  const twins = new Uint32Array(hashes.length / 2);
  const table = new Uint32Array(2 << (32 - Math.clz32(twins.length)));
  const mask = table.length - 1;
  /** Pairs: a face, and an earlier one that is the same. */
  const repeats: number[] = [];
  for (let face = 0; face < twins.length; face++) {
    const forward = hashes[face * 2];
    const backward = hashes[face * 2 + 1];
    // A face with no area is its own reverse.
    if (forward === backward) continue;
    // The table holds the first face on each set of corners, in a slot that both windings lead to.
    for (let slot = (forward + backward) & mask; ; slot = (slot + 1) & mask) {
      const first = (table[slot] ||= face + 1) - 1;
      if (hashes[first * 2] === backward && hashes[first * 2 + 1] === forward) {
        twins[face] = first + 1;
        twins[first] ||= face + 1;
        break;
      }
      if (hashes[first * 2] !== forward || hashes[first * 2 + 1] !== backward) continue;
      if (first !== face) repeats.push(face, first);
      break;
    }
  }
  for (let k = 0; k < repeats.length; k += 2) twins[repeats[k]] = twins[repeats[k + 1]];
  return twins;
}

/**
 * Exporters write a face with a different look on each side as two faces that are wound opposite ways. Such faces go
 * into batches of their own, which are drawn from the front alone.
 */
export function partTwins(batches: Batch[], positions: Float32Array): Batch[] {
  const twins = findTwins(edgeHashes(batches, positions));
  let first = 0;
  return batches.flatMap((batch) => {
    const { mode, normals, material, corners, sizes } = batch;
    const start = first;
    const own = twins.subarray(start, (first += sizes.length));
    if (mode !== TRIANGLES || !own.some(Boolean)) return batch;
    const [single, twinned] = [0, 1].map(() => emptyBatch(mode, normals, material));
    twinned.oneSided = true;
    let corner = 0;
    own.forEach((twin, face) => {
      const part = twin ? twinned : single;
      // In one smoothing group, the normals of the two sides would cancel.
      const isBack = normals === 'smooth' && twin > 0 && twin <= start + face;
      part.sizes.push(sizes.array[face]);
      for (const end = corner + sizes.array[face] * 3; corner < end; corner += 3) {
        const normal = corners.array[corner + 2];
        part.corners.push3(corners.array[corner], corners.array[corner + 1], isBack ? -normal : normal);
      }
    });
    return single.sizes.length ? [single, twinned] : twinned;
  });
}
