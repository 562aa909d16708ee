import type { Sphere } from '../math/spheres.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import { RANKS } from './sort-buffer.js';
import { viewpointOf } from './viewpoint.js';

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/**
 * Makes the function that ranks an instance with its bounding sphere: low where it is far. The measure is the
 * power of the eye to the sphere, which orders any two spheres that lie apart rightly, whatever their sizes.
 */
export function depthRanker(camera: Camera): (batch: Batch, instance: number, sphere: Sphere) => number {
  const [x, y, z, w] = viewpointOf(camera);
  const clip = camera.viewProjection;
  return ({ worldMatrices: m, instances }, instance, sphere) => {
    const at = instance * 16;
    const depth = w
      ? Math.sign(w) *
        ((sphere[0] - x / w) ** 2 + (sphere[1] - y / w) ** 2 + (sphere[2] - z / w) ** 2 - sphere[3] ** 2)
      : clip[2] * sphere[0] + clip[6] * sphere[1] + clip[10] * sphere[2] + clip[14] + 2;
    // Ties go by the way that a mesh faces and by its layer, never by which batch came first.
    const facing =
      (m[at + 8] + m[at + 9] / 2) / (Math.abs(m[at + 8]) + Math.abs(m[at + 9]) + Math.abs(m[at + 10]) || 1);
    float[0] = depth + (Math.abs(depth) * (facing * 3 - instances.layerOf(instance))) / 1e5;
    // Read as whole numbers, positive floats keep their order, and negative ones have it reversed.
    return float[0] > 0 ? RANKS / 2 - 1 - (floatBits[0] >>> 5) : floatBits[0] >>> 5;
  };
}
