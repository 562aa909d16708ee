import { cross, dot, normalize, scale, squaredDistance, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { boundingSphere, newSphere, reachAlong } from '../../math/spheres.js';
import type { Batch, InstanceRange } from '../../scene/batch.js';
import type { Light } from '../../scene/lights.js';
import { isCentred } from '../../scene/primitives.js';
import type { Scene } from '../../scene/scene.js';
import { casts } from './casters.js';

/** Only so many of the largest bodies are examined as possible floors and walls. */
const MAX_BACKDROPS = 12;

const sphere = newSphere();

/** One instance of one mesh. */
interface Body {
  batch: Batch;
  instance: number;
}

/** What a light's maps must hold. */
export interface Casters {
  /** x y z and radius of each body that the maps must cover. */
  covered: Float64Array;
  /** The same for bodies that only shade those, and so matter only where the maps cover anyway. */
  others: number[];
  /** Batches that have nothing to shade. */
  idle: Set<Batch>;
}

/** Whether it is known to be unable to shade itself. */
function isConvex({ mesh, batch }: InstanceRange): boolean {
  const { min, max } = batch.geometry.bounds;
  if (batch.material.customShader) return false;
  if (min.some((least, k) => least === max[k])) return true;
  return isCentred(mesh) && batch.material.side === 'front' && mesh.values.shape !== 'torus';
}

/** The planes of a body's box that face the light. Whatever is in front of one of them is not in its shadow. */
function litPlanes({ batch, instance }: Body, light: Light): number[][] {
  const matrix = batch.worldMatrixOf(instance);
  const { min, max } = batch.geometry.bounds;
  const column = (k: number): number[] => [...matrix.subarray((k % 3) * 4, (k % 3) * 4 + 3)];
  const corners = [min, max].map((corner) => transformMat4([], corner, matrix));
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].flatMap((sign) => {
      const normal = normalize([], scale([], cross([], column(axis + 1), column(axis + 2)), sign));
      const offset = Math.max(...corners.map((corner) => dot(corner, normal)));
      const lit =
        light.type === 'directional' ? dot(normal, light.direction) : dot(normal, light.position) - offset;
      return lit > 0 ? [[...normal, -offset]] : [];
    }),
  );
}

function isInFront(
  planes: number[][],
  { geometry: { bounds }, worldMatrices: data }: Batch,
  instance: number,
): boolean {
  boundingSphere(sphere, bounds, data, instance * 16);
  return planes.some(
    (plane) =>
      dot(plane, sphere) + plane[3] - reachAlong(sphere, bounds, data, instance * 16, plane) >
      -sphere[3] / 500,
  );
}

/** A scene's bodies, measured once for all of its lights. */
export class Bodies {
  private readonly batches: Batch[];
  private readonly spheres: Float64Array;
  /** The casting bodies that are convex and among the largest, each with its place in `spheres`. */
  private readonly large: (Body & { at: number })[] = [];
  /** Where in `spheres` the closed, convex bodies are. */
  private readonly closed: number[] = [];

  constructor(scene: Scene) {
    this.batches = [...scene.batches.values()];
    const casting = this.batches.filter(casts);
    const spheres = (this.spheres = new Float64Array(4 * casting.reduce((sum, { count }) => sum + count, 0)));
    const large = this.large;
    let at = 0;
    let least = 0;
    for (const batch of casting)
      for (const range of batch.ranges) {
        const convex = isConvex(range);
        for (let instance = range.start; instance < range.start + range.count; instance++, at += 4) {
          boundingSphere(sphere, batch.geometry.bounds, batch.worldMatrices, instance * 16);
          if (!Number.isFinite(sphere[0] + sphere[1] + sphere[2] + sphere[3])) continue;
          for (let k = 0; k < 4; k++) spheres[at + k] = sphere[k];
          if (convex && batch.material.side === 'front') this.closed.push(at);
          if (!convex || sphere[3] <= least) continue;
          large.push({ batch, instance, at });
          large.sort((a, b) => spheres[b.at + 3] - spheres[a.at + 3]);
          if (large.length > MAX_BACKDROPS) least = spheres[large.pop()!.at + 3] * 1.001;
        }
      }
    this.large = large.filter(({ at }) => spheres[at + 3] * 4 > spheres[large[0].at + 3]);
  }

  /** Leaves out floors and walls, so that the maps are spent on what stands in front of them. */
  castersFor(light: Light): Casters {
    const covered = this.spheres.slice();
    const others: number[] = [];
    const idleInstances = new Map<Batch, number>();
    const uncovered = this.batches.filter((batch) => !casts(batch));
    for (const body of this.large) {
      const { batch, at } = body;
      const planes = litPlanes(body, light);
      const spares = (other: Batch, instance: number): boolean =>
        (other === batch && instance === body.instance) || isInFront(planes, other, instance);
      const sparesAll = (other: Batch): boolean => {
        for (let instance = 0; instance < other.count; instance++) if (!spares(other, instance)) return false;
        return true;
      };
      if (!this.large.every((other) => spares(other.batch, other.instance)) || !uncovered.every(sparesAll))
        continue;
      // Only a batch whose instances are all examined can turn out idle.
      if (batch.count <= MAX_BACKDROPS && this.batches.every(sparesAll))
        idleInstances.set(batch, (idleInstances.get(batch) ?? 0) + 1);
      else others.push(...covered.subarray(at, at + 4));
      covered[at + 3] = 0;
    }
    // A ball that marks a lamp is seen by it only from inside, where it has no faces.
    if (light.type !== 'directional')
      for (const at of this.closed)
        if (
          Math.abs(covered[at] - light.position[0]) < covered[at + 3] &&
          squaredDistance(covered.subarray(at), light.position) < covered[at + 3] ** 2 / 1e4
        )
          covered[at + 3] = 0;
    const idle = [...idleInstances]
      .filter(([batch, instances]) => instances === batch.count)
      .map(([batch]) => batch);
    return { covered, others, idle: new Set(idle) };
  }
}
