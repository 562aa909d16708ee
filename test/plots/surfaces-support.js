import { expect, mount } from '../support/index.js';
import { FLAT, pixelOf } from '../classroom/support.js';

/** One mesh, seen from above between -2 and 2, 50 pixels to the unit. */
export const fromAbove = (mesh, scene = '') =>
  mount(`<gl-scene ${FLAT} paused ${scene}><gl-mesh ${mesh}></gl-mesh></gl-scene>`);

export const hitAt = (scene, x, y) => scene.pick(...pixelOf(x, y));

/** What lies under a lattice of points that falls in with no grid. */
export async function hitsOver(scene, count = 13) {
  const hits = [];
  for (let k = 0; k < count * count; k++) {
    const [x, y] = [k % count, Math.floor(k / count)].map((step) => -1.93 + (3.87 * step) / (count - 1));
    hits.push(await hitAt(scene, x, y));
  }
  return hits.filter((hit) => hit);
}

/** Asserts that two directions lie along one line. */
export function expectParallel(unit, other, degrees, message) {
  const cosine = unit.reduce((sum, part, k) => sum + part * other[k], 0) / Math.hypot(...other);
  expect((Math.acos(Math.min(1, Math.abs(cosine))) * 180) / Math.PI, message).to.be.below(degrees);
}
