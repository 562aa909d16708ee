import { boundingSphere, newSphere, reachAlong, type Sphere } from '../math/spheres.js';
import type { Draw } from './queue.js';

// Proves that no instance hides one that is drawn after it. Those whose spheres lie apart are in order by their
// ranks. Each other pair needs a plane with the earlier one behind it, and the later one and the eye before it.

/** The search gives up after this many steps for each instance. Peeling then draws the same picture. */
const STEPS = 200;
/** Solids that touch may reach this share of their radius into each other. */
const SLACK = 1e-4;

const [early, late] = [newSphere(), newSphere()];
const [axis, low, high] = [0, 1, 2].map(() => new Float64Array(3));

// This runs for thousands of pairs in each frame. gl-matrix, which meets lists of every kind, takes several times as long.
const along = (point: Float64Array): number => axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2];

function setAxis(x: number, y: number, z: number): void {
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  axis[0] = x / length;
  axis[1] = y / length;
  axis[2] = z / length;
}

/** Sets the axis at right angles to the two columns that start at u and v. */
const setAxisAcross = (m: Float32Array, u: number, v: number): void =>
  setAxis(
    m[u + 1] * m[v + 2] - m[u + 2] * m[v + 1],
    m[u + 2] * m[v] - m[u] * m[v + 2],
    m[u] * m[v + 1] - m[u + 1] * m[v],
  );

/** Whether a plane parts two instances rightly. It is sought across their line of centres, and along their boxes. */
function areParted(earlier: Draw, a: number, later: Draw, b: number, viewpoint: Float64Array): boolean {
  const m = earlier.instances.matrices.data;
  const slack = Math.min(early[3], late[3]) * SLACK;
  for (let attempt = 0; attempt < 7; attempt++) {
    const at = (attempt > 3 ? b : a) * 16;
    if (attempt) setAxisAcross(m, at + (attempt % 3) * 4, at + ((attempt + 1) % 3) * 4);
    else setAxis(late[0] - early[0], late[1] - early[1], late[2] - early[2]);
    const apart = along(late) - along(early);
    const behind = reachAlong(early, earlier.batch.geometry.bounds, m, a * 16, axis);
    const before = reachAlong(late, later.batch.geometry.bounds, m, b * 16, axis);
    // A sheet that lies on the other mesh is ordered by its coplanar layer, which only its depth tells.
    const isClear = Math.abs(apart) - behind - before > (Math.min(behind, before) > slack ? -slack : slack);
    const eye = Math.sign(apart) * (along(viewpoint) - along(early) * viewpoint[3]);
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

function readSphere(sphere: Sphere, spheres: Float64Array, index: number): void {
  for (let k = 0; k < 4; k++) sphere[k] = spheres[index * 4 + k];
}

function meetsLate(spheres: Float64Array, index: number): boolean {
  const x = late[0] - spheres[index * 4];
  const y = late[1] - spheres[index * 4 + 1];
  const z = late[2] - spheres[index * 4 + 2];
  const reach = late[3] + spheres[index * 4 + 3];
  return x * x + y * y + z * z < reach * reach;
}

/** Whether sorted runs of convex instances, with these spheres, are in the right order at every pixel. */
export function areSeparated(runs: Draw[], spheres: Float64Array, viewpoint: number[]): boolean {
  const [{ first }] = runs;
  const eye = new Float64Array(viewpoint);
  const runOf: Draw[] = [];
  for (const run of runs) for (let k = 0; k < run.count; k++) runOf.push(run);
  const count = runOf.length;
  let radii = 0;
  for (let index = 0; index < count; index++) radii += spheres[index * 4 + 3];

  // A hash grid finds the neighbours. Each slot heads a list whose links are pairs: an instance, and the next link.
  const cell = (radii / count) * 4;
  const slots = new Int32Array(2 << (32 - Math.clz32(count)));
  const lastMet = new Int32Array(count);
  let links = new Int32Array(count * 16);
  let linked = 2;
  let steps = count * STEPS;
  for (let index = 0; index < count; index++) {
    readSphere(late, spheres, index);
    for (let k = 0; k < 3; k++) {
      low[k] = Math.floor((late[k] - late[3]) / cell);
      high[k] = Math.floor((late[k] + late[3]) / cell);
    }
    for (let x = low[0]; x <= high[0]; x++)
      for (let y = low[1]; y <= high[1]; y++)
        for (let z = low[2]; z <= high[2]; z++) {
          const hash = Math.imul(x, 92837111) + Math.imul(y, 689287499) + Math.imul(z, 283923481);
          const slot = hash & (slots.length - 1);
          for (let link = slots[slot]; link; link = links[link + 1], steps--) {
            const other = links[link];
            if (other === index || lastMet[other] === index) continue;
            lastMet[other] = index;
            if (!meetsLate(spheres, other)) continue;
            readSphere(early, spheres, other);
            if (!areParted(runOf[other], first + other, runOf[index], first + index, eye)) return false;
          }
          if (steps-- < 0) return false;
          if (linked === links.length) {
            const full = links;
            (links = new Int32Array(linked * 2)).set(full);
          }
          links[linked] = index;
          links[linked + 1] = slots[slot];
          slots[slot] = linked;
          linked += 2;
        }
  }
  return true;
}
