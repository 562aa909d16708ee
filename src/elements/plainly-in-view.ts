import { POINTS, TRIANGLES } from '../geometry/geometry.js';
import { boxCorners, emptyBox, growBox, type Bounds, type Box } from '../math/bounds.js';
import { identity, multiplyAt, product, transformPoint } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';

/** So many batches are tried, and so many instances of each. */
const PROBES = 6;
/** A face of a box counts from this many square half pixels on, and dots are apart from this many half pixels on. */
const LEAST_AREA = 16;
const LEAST_GAP = 16;
/** Smaller instances count if together they cover this much. */
const LEAST_AREA_OF_SPECKS = 1024;

const toClip = identity();

/** The box around some bounds after `toClip`, and the area that their largest face covers there. */
function footprintOf({ min, max }: Bounds): { box: Box; area: number } {
  const box = emptyBox();
  const corners = boxCorners(min, max).map((corner) => transformPoint(toClip, corner));
  corners.forEach((corner) => growBox(box, corner, 0));
  // Three faces of the box meet at its first corner.
  const [x, y] = corners[0];
  const areaOf = (a: number[], b: number[]): number =>
    Math.abs((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x));
  const [, a, b, , c] = corners;
  return { box, area: Math.max(areaOf(a, b), areaOf(b, c), areaOf(c, a)) };
}

/** It is not much larger than the picture, and neither the near nor the far plane cuts it. */
const isHeld = (box: Box): boolean =>
  [2, 2, 1].every((limit, k) => box[k] > -limit && box[k + 3] < limit && Math.abs(box[k] + box[k + 3]) < 2);

/** A quick test that says yes for everyday pictures, and no for empty ones. A scene with no meshes is not in doubt. */
export function isPlainlyInView({ scene, camera, height }: RenderView): boolean {
  let tried = 0;
  for (const {
    geometry,
    instances,
    parentMatrix,
    count,
    ranges: [{ mesh }],
  } of scene.batches.values()) {
    if (tried++ === PROBES) break;
    // With an author's `side`, or a model's, the faces that can be seen may be the ones left out.
    if (mesh.values.side || mesh.isSheet) continue;
    const outer = parentMatrix ? product(camera.viewProjection, parentMatrix) : camera.viewProjection;
    let last: Box | undefined;
    for (let instance = 0; instance < count; instance += Math.ceil(count / PROBES)) {
      multiplyAt(toClip, 0, outer, 0, instances.written, instance * 16);
      const { box, area } = footprintOf(geometry.bounds);
      // A dot has no box, and a speck may miss every pixel, so their copies must lie apart.
      const isSpread =
        (geometry.mode === POINTS || area * count * height ** 2 > LEAST_AREA_OF_SPECKS) &&
        last &&
        Math.hypot(box[0] - last[0], box[1] - last[1]) * height > LEAST_GAP;
      last = box;
      const hasWidth = geometry.mode >= TRIANGLES || instances.sizeOf(instance);
      if (
        (area * height ** 2 > LEAST_AREA || isSpread) &&
        isHeld(box) &&
        hasWidth &&
        instances.alphaOf(instance)
      )
        return true;
    }
  }
  return !tried;
}
