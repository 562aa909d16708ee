import { cross, subtract } from 'gl-matrix/esm/vec3.js';
import { POINTS, TRIANGLES } from '../geometry/geometry.js';
import { boundsOf, boxCorners } from '../math/bounds.js';
import { IDENTITY, product, transformPoint } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';

/** So many batches are tried, and so many instances of each. */
const PROBES = 6;

/** A quick test that says yes for everyday pictures, and no for empty ones. A scene with no meshes is not in doubt. */
export function isPlainlyInView({ scene, camera, height }: RenderView): boolean {
  let tried = 0;
  for (const {
    geometry,
    instances,
    parentMatrix = IDENTITY,
    count,
    ranges: [{ mesh }],
  } of scene.batches.values()) {
    if (tried++ === PROBES) break;
    // With an author's `side`, or a model's, the faces that can be seen may be the ones left out.
    if (mesh.values.side || mesh.isSheet) continue;
    let last: number[] | undefined;
    for (let instance = 0; instance < count; instance += Math.ceil(count / PROBES)) {
      const model = instances.written.subarray(instance * 16, instance * 16 + 16);
      const toClip = product(camera.viewProjection, parentMatrix, model);
      const corners = boxCorners(geometry.bounds.min, geometry.bounds.max).map((corner) =>
        transformPoint(toClip, corner),
      );
      const { min, max } = boundsOf(corners.flat());
      // Three faces of the box meet at its first corner. One must cover some pixels.
      const [a, b, c] = [1, 2, 4].map((corner) => subtract([], corners[corner], corners[0]));
      const hasArea = [cross([], a, b), cross([], b, c), cross([], c, a)].some(
        ([, , area]) => Math.abs(area) * height ** 2 > 16,
      );
      // A dot has no box, so its copies must lie apart.
      const isSpread =
        geometry.mode === POINTS && last && Math.hypot(min[0] - last[0], min[1] - last[1]) * height > 16;
      last = min;
      // It is not much larger than the picture, and neither the near nor the far plane cuts it.
      const isHeld = [2, 2, 1].every(
        (limit, k) => min[k] > -limit && max[k] < limit && Math.abs(min[k] + max[k]) < 2,
      );
      const hasWidth = geometry.mode >= TRIANGLES || instances.sizeOf(instance);
      if ((hasArea || isSpread) && isHeld && hasWidth && instances.alphaOf(instance)) return true;
    }
  }
  return !tried;
}
