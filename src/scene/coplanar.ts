import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { Hull } from '../geometry/hull.js';
import type { InstanceRange } from './batch.js';
import { memo } from './memo.js';
import { meetNeighbours } from './neighbours.js';
import { byOrder, type SceneNode } from './node.js';
import type { MeshNode } from './nodes.js';
import { Slabs } from './slabs.js';

const knownHulls = memo<Hull>();

export const hullOf = (geometry: Geometry): Hull =>
  knownHulls(geometry, [geometry.version], () => new Hull(geometry));

/** The ranges of triangles among some nodes, in the order of their tags. */
export function triangleRanges(nodes: Iterable<SceneNode>): InstanceRange[] {
  const ranges: InstanceRange[] = [];
  for (const node of nodes)
    for (const { geometry, range, adjust } of (node as MeshNode).primitives ?? [])
      // The markers and rods of axes come by the thousand, and have no face worth sharing.
      if (geometry.mode >= TRIANGLES && !adjust) ranges.push(range!);
  ranges[1]?.mesh.scene!.sort();
  return ranges.sort((a, b) => byOrder(a.mesh, b.mesh));
}

export const instanceCount = (ranges: InstanceRange[]): number =>
  ranges.reduce((sum, { count }) => sum + count, 0);

/** Where all instances of a range look the same, it does not show which of them is on top. */
export const isPlain = ({ batch, start, count }: InstanceRange): boolean =>
  !batch.mayBeTransparent &&
  !batch.material.textures.length &&
  !batch.geometry.colors &&
  !batch.instances.variation(0, start + 1, start + count);

/**
 * Puts each instance one layer above the earlier ones that it shares a face with. The vertex shader draws each layer
 * a fraction of a pixel nearer, so that the later tag wins cleanly. Returns how many flat instances have risen.
 *
 * With `keep`, no layer is lowered. The instances of a range that `isSettled` are not layered over each other.
 */
export function layerCoplanar(ranges: InstanceRange[], keep = false, isSettled = isPlain): number {
  const total = instanceCount(ranges);
  const slabs = new Slabs(
    total,
    ranges.some(({ batch }) => batch.instances.exact),
  );
  const sizes: number[] = [];
  const layers = new Float32Array(total);
  /** For each slab, the first that it need not cover. */
  const peers = new Int32Array(total);
  for (const range of ranges) {
    const { batch, start, count } = range;
    const hull = hullOf(batch.geometry);
    const first = sizes.length;
    const settled = isSettled(range);
    for (let k = 0; k < count; k++) {
      sizes.push(slabs.add(hull, batch.worldMatrices, (start + k) * 16));
      peers[first + k] = settled ? first : first + k;
      if (keep) layers[first + k] = batch.instances.layerOf(start + k);
    }
  }
  if (peers[total - 1])
    meetNeighbours(slabs, sizes, (slab, earlier) => {
      if (earlier < peers[slab] && layers[earlier] + 1 > layers[slab] && slabs.shareFace(earlier, slab))
        layers[slab] = layers[earlier] + 1;
    });

  let slab = 0;
  let risen = 0;
  for (const { batch, start, count } of ranges) {
    const { isFlat } = hullOf(batch.geometry);
    for (let instance = start; instance < start + count; instance++) {
      const layer = layers[slab++];
      if (isFlat && layer > batch.instances.layerOf(instance)) risen++;
      batch.setLayer(instance, layer);
    }
  }
  return risen;
}
