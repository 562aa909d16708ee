import type { Sphere } from '../math/spheres.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import { RANKS } from './sort-buffer.js';

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/**
 * A rank for an instance with this bounding sphere: low where it is far. It is the near side of a solid that counts,
 * so a ball inside a glass one comes first.
 */
export function depthRank(batch: Batch, instance: number, sphere: Sphere, { view, near }: Camera): number {
  const { min, max } = batch.geometry.bounds;
  const m = batch.worldMatrices;
  const at = instance * 16;
  let thinnest = Infinity;
  for (let k = 0, from = at; k < 3; k++, from += 4) {
    const size = max[k] - min[k];
    thinnest = Math.min(
      thinnest,
      (m[from] * m[from] + m[from + 1] * m[from + 1] + m[from + 2] * m[from + 2]) * size * size,
    );
  }
  const centre = -(view[2] * sphere[0] + view[6] * sphere[1] + view[10] * sphere[2] + view[14]);
  const depth = centre - Math.sqrt(thinnest) / 2 - Math.min(near, 0);
  // Ties go by the way that a mesh faces and by its layer, never by which batch came first.
  const facing =
    (m[at + 8] + m[at + 9] / 2) / (Math.abs(m[at + 8]) + Math.abs(m[at + 9]) + Math.abs(m[at + 10]) || 1);
  float[0] = depth * (1 + facing / 1e4 - batch.instances.layerOf(instance) / 1e5);
  // Read as whole numbers, positive floats keep their order, and negative ones have it reversed.
  return float[0] > 0 ? RANKS / 2 - 1 - (floatBits[0] >>> 5) : floatBits[0] >>> 5;
}
