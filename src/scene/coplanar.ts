import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { Hull } from '../geometry/hull.js';
import type { InstanceRange } from './batch.js';
import { meetNeighbours } from './neighbours.js';
import { byOrder, type SceneNode } from './node.js';
import type { MeshNode } from './nodes.js';
import type { Primitive } from './primitives.js';
import { Slabs } from './slabs.js';

const hulls = new WeakMap<Geometry, Hull>();

export function hullOf(geometry: Geometry): Hull {
  let hull = hulls.get(geometry);
  if (!hull || hull.version !== geometry.version) hulls.set(geometry, (hull = new Hull(geometry)));
  return hull;
}

/** The ranges of triangles among some nodes, in the order of their tags. */
export function triangleRanges(nodes: Iterable<SceneNode>): InstanceRange[] {
  const ranges: InstanceRange[] = [];
  const add = ({ geometry, range, adjust }: Primitive): void => {
    // The markers and rods of axes come by the thousand, and have no face worth sharing.
    if (geometry.mode >= TRIANGLES && !adjust) ranges.push(range!);
  };
  for (const node of nodes) (node as MeshNode).primitives?.forEach(add);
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

function slabsOf(ranges: InstanceRange[], total: number): Slabs {
  const isExact = ranges.some(({ batch }) => batch.instances.exact);
  const slabs = new Slabs(total, isExact);
  ranges.forEach(({ batch: { geometry, worldMatrices }, start, count }) => {
    const hull = hullOf(geometry);
    for (let instance = start; instance < start + count; instance++)
      slabs.add(hull, worldMatrices, instance * 16);
  });
  return slabs;
}

/** The layer of each instance of some ranges, one after another. */
function findLayers(ranges: InstanceRange[], keep: boolean, isSettled: typeof isPlain): Float32Array {
  const total = instanceCount(ranges);
  const layers = new Float32Array(total);
  /** For each slab, the first that it need not cover. */
  const peers = new Int32Array(total);
  let next = 0;
  ranges.forEach((range) => {
    const { batch, start, count } = range;
    const first = next;
    const settled = count > 1 && isSettled(range);
    for (let instance = start; instance < start + count; instance++, next++) {
      peers[next] = settled ? first : next;
      if (keep) layers[next] = batch.instances.layerOf(instance);
    }
  });
  if (!peers[total - 1]) return layers;
  const slabs = slabsOf(ranges, total);
  meetNeighbours(slabs, (slab, earlier) => {
    if (earlier < peers[slab] && layers[earlier] + 1 > layers[slab] && slabs.shareFace(earlier, slab))
      layers[slab] = layers[earlier] + 1;
  });
  return layers;
}

/**
 * Puts each instance one layer above the earlier ones that it shares a face with. The vertex shader draws each layer
 * a fraction of a pixel nearer, so that the later tag wins cleanly. Returns how many flat instances have risen.
 *
 * With `keep`, no layer is lowered. The instances of a range that `isSettled` are not layered over each other.
 */
export function layerCoplanar(ranges: InstanceRange[], keep = false, isSettled = isPlain): number {
  const layers = findLayers(ranges, keep, isSettled);
  let risen = 0;
  let next = 0;
  ranges.forEach(({ batch, start, count }) => {
    for (let instance = start; instance < start + count; instance++) {
      const layer = layers[next++];
      if (!layer && !batch.hasLayers) continue;
      if (layer > batch.instances.layerOf(instance) && hullOf(batch.geometry).isFlat) risen++;
      batch.setLayer(instance, layer);
    }
  });
  return risen;
}
