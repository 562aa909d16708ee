import { normalize, transformMat3 } from 'gl-matrix/esm/vec3.js';
import { normalMatrix, product, translation } from '../../math/matrices.js';
import { newSphere } from '../../math/spheres.js';
import type { Scene } from '../../scene/scene.js';
import type { Piece } from '../meshes/pieces.js';

/** From one layer of caps to the next, as a share of the largest cap's radius. A depth buffer can tell it, and no eye. */
const STEP = 5e-4;

/** Caps of solids within solids share a plane, where only gl-scene knows which is on top. So each is lifted over the last. */
export function capLifter(scene: Scene): (piece: Piece) => Piece {
  const layers = new Set<number>();
  const sphere = newSphere();
  let radius = 0;
  for (const batch of scene.batches.values())
    for (const { mesh, start } of batch.ranges) {
      if (!mesh.capOf) continue;
      layers.add(batch.instances.layerOf(start));
      batch.sphereOf(start, sphere);
      radius = Math.max(radius, sphere[3]);
    }
  const rising = [...layers].sort((a, b) => a - b);
  return (piece) => {
    const { isCap, primitive, instance, data, world } = piece;
    const rank = isCap ? rising.indexOf(primitive.range!.batch.instances.layerOf(instance)) : 0;
    if (!rank) return piece;
    const normal = normalize([], transformMat3([], data.normals!, normalMatrix(world))) as number[];
    return {
      ...piece,
      world: product(translation(normal.map((part) => part * rank * radius * STEP)), world),
    };
  };
}
