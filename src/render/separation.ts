import { cross, dot, normalize } from 'gl-matrix/esm/vec3.js';
import { boundingSphere, newSphere, reachAlong, type Sphere } from '../math/spheres.js';
import type { Draw } from './queue.js';

// Proves that no instance hides one that is drawn after it. Those whose spheres lie apart are in order by their
// ranks. Each other pair needs a plane with the earlier one behind it, and the later one and the eye before it.

/** The search gives up after this many steps for each instance. Peeling then draws the same picture. */
const STEPS = 200;
/** Solids that touch may reach this share of their radius into each other. */
const SLACK = 1e-4;

const [early, late] = [newSphere(), newSphere()];
const [axis, u, v] = [0, 1, 2].map(() => new Float64Array(3));

/** Whether a plane parts two instances rightly. It is sought across their line of centres, and along their boxes. */
function areParted(earlier: Draw, a: number, later: Draw, b: number, viewpoint: number[]): boolean {
  const m = earlier.instances.matrices.data;
  const slack = Math.min(early[3], late[3]) * SLACK;
  for (let attempt = 0; attempt < 7; attempt++) {
    const at = (attempt > 3 ? b : a) * 16;
    for (let k = 0; k < 3; k++) {
      axis[k] = late[k] - early[k];
      u[k] = m[at + (attempt % 3) * 4 + k];
      v[k] = m[at + ((attempt + 1) % 3) * 4 + k];
    }
    normalize(axis, attempt ? cross(axis, u, v) : axis);
    const apart = dot(axis, late) - dot(axis, early);
    const behind = reachAlong(early, earlier.batch.geometry.bounds, m, a * 16, axis);
    const before = reachAlong(late, later.batch.geometry.bounds, m, b * 16, axis);
    // A sheet that lies on the other mesh is ordered by its coplanar layer, which only its depth tells.
    const isClear = Math.abs(apart) - behind - before > (Math.min(behind, before) > slack ? -slack : slack);
    const eye = Math.sign(apart) * (dot(axis, viewpoint) - dot(axis, early) * viewpoint[3]);
    if (isClear && eye >= Math.min(behind * viewpoint[3], (Math.abs(apart) - before) * viewpoint[3]))
      return true;
  }
  return false;
}

/** The bounding spheres of sorted runs, which share one buffer with no gaps. Nothing if a matrix is projective. */
export function spheresOf(runs: Draw[]): Float64Array | undefined {
  const [{ first, instances }] = runs;
  const m = instances.matrices.data;
  const spheres = new Float64Array((runs.at(-1)!.first + runs.at(-1)!.count - first) * 4);
  for (const run of runs)
    for (let instance = run.first; instance < run.first + run.count; instance++) {
      const at = instance * 16;
      if (m[at + 3] || m[at + 7] || m[at + 11]) return;
      boundingSphere(late, run.batch.geometry.bounds, m, at);
      if (run.batch.instances.exact) instances.read('rest', instance).forEach((part, k) => (late[k] += part));
      for (let k = 0; k < 4; k++) spheres[(instance - first) * 4 + k] = late[k];
    }
  return spheres;
}

/** Whether sorted runs of convex instances, with these spheres, are in the right order at every pixel. */
export function areSeparated(runs: Draw[], spheres: Float64Array, viewpoint: number[]): boolean {
  const [{ first }] = runs;
  const runOf: Draw[] = [];
  for (const run of runs) for (let k = 0; k < run.count; k++) runOf.push(run);
  const count = runOf.length;
  const read = (sphere: Sphere, index: number): void => {
    for (let k = 0; k < 4; k++) sphere[k] = spheres[index * 4 + k];
  };
  let radii = 0;
  for (let index = 0; index < count; index++) radii += spheres[index * 4 + 3];

  // A hash grid finds the neighbours. Each slot heads a list whose links are pairs: an instance, and the next link.
  const cell = (radii / count) * 4;
  const slots = new Uint32Array(2 << (32 - Math.clz32(count)));
  const links = [0];
  const lastMet = new Uint32Array(count);
  const edge = (k: number, side: number): number => Math.floor((late[k] + side * late[3]) / cell);
  let steps = count * STEPS;
  for (let index = 0; index < count; index++) {
    read(late, index);
    for (let x = edge(0, -1); x <= edge(0, 1); x++)
      for (let y = edge(1, -1); y <= edge(1, 1); y++)
        for (let z = edge(2, -1); z <= edge(2, 1); z++) {
          const slot = (x * 92837111 + y * 689287499 + z * 283923481) & (slots.length - 1);
          for (let link = slots[slot]; link; link = links[link + 1], steps--) {
            const other = links[link];
            if (other === index || lastMet[other] === index) continue;
            lastMet[other] = index;
            read(early, other);
            const distance =
              (late[0] - early[0]) ** 2 + (late[1] - early[1]) ** 2 + (late[2] - early[2]) ** 2;
            if (
              distance < (late[3] + early[3]) ** 2 &&
              !areParted(runOf[other], first + other, runOf[index], first + index, viewpoint)
            )
              return false;
          }
          if (steps-- < 0) return false;
          slots[slot] = links.push(index, slots[slot]) - 2;
        }
  }
  return true;
}
