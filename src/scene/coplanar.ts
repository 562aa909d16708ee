import { cross, dot, normalize, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { boundingSphere, newSphere, reachAlong } from '../math/spheres.js';
import { AXES } from '../math/vectors.js';
import type { Batch, InstanceRange } from './batch.js';
import { memo } from './memo.js';
import { byOrder } from './node.js';
import type { Scene } from './scene.js';

/** A scene with more instances than this is not searched for meshes that share a plane. */
const MAX_SEARCHED = 128;

/** Three points on each plane where the geometry may be flat: its first triangle and the sides of its box. */
function facesOf({ bounds: { min, max }, positions, indices }: Geometry): number[][][] {
  const corner = (index: number): number[] => [...positions.subarray(index * 3, index * 3 + 3)];
  return [
    [0, 1, 2].map((k) => corner(indices?.[k] ?? k)),
    ...[min, max].flatMap((from, side) =>
      AXES.map((_, axis) =>
        AXES.map((_, k) => from.map((value, j) => (j === k && j !== axis ? [max, min][side][j] : value))),
      ),
    ),
  ];
}

/** One instance, with the middle and half sizes of its box. The keys of its planes are worked out only if needed. */
interface Slab {
  batch: Batch;
  instance: number;
  layer: number;
  box: number[];
  planes?: number[];
}

const sphere = newSphere();
const knownFaces = memo<number[][][]>();
const [a, b, c] = AXES.map(() => new Float64Array(3));

/** A key that is equal for faces in one plane, whichever way they point. */
function planeKey([p, q, r]: number[][], matrix: Float32Array): number {
  transformMat4(a, p, matrix);
  subtract(b, transformMat4(b, q, matrix), a);
  subtract(c, transformMat4(c, r, matrix), a);
  const normal = normalize(b, cross(b, b, c));
  const heading = dot(normal, [0.31, 0.57, 0.76]);
  return Math.round(Math.abs(heading) * 9973) + Math.round(Math.sign(heading) * dot(normal, a) * 9973) * 1e4;
}

function planesOf(slab: Slab): number[] {
  const { batch, instance } = slab;
  const { geometry } = batch;
  const faces = knownFaces(geometry, [geometry.version], () => facesOf(geometry));
  const matrix = batch.worldMatrixOf(instance);
  return (slab.planes ??= faces.map((face) => planeKey(face, matrix)).filter(Boolean));
}

/** Boxes that share an area overlap along two axes at least. Tiles side by side do so along one. */
function overlap({ box: p }: Slab, { box: q }: Slab): boolean {
  const slack = (p[3] + p[4] + p[5]) / 2e3;
  let axes = 0;
  for (let k = 0; k < 3; k++) {
    const depth = p[k + 3] + q[k + 3] - Math.abs(p[k] - q[k]);
    if (!(depth > -slack)) return false;
    if (depth > slack) axes++;
  }
  return axes > 1;
}

function slabOf(batch: Batch, instance: number): Slab {
  const { bounds } = batch.geometry;
  const data = batch.worldMatrices;
  boundingSphere(sphere, bounds, data, instance * 16);
  const box = [sphere[0], sphere[1], sphere[2]];
  for (const axis of AXES) box.push(reachAlong(sphere, bounds, data, instance * 16, axis));
  return { batch, instance, layer: 0, box, planes: undefined };
}

/**
 * Gives overlapping meshes that share a plane rising layers, in the order of their tags.
 * The vertex shader draws each layer a fraction of a pixel nearer, so that the later tag wins cleanly.
 */
export function layerCoplanar(scene: Scene): void {
  const { batches } = scene;
  const { instances } = batches.totals;
  if (instances < 2 || instances > MAX_SEARCHED) return batches.forEach(clearLayers);
  const ranges: InstanceRange[] = [];
  for (const batch of batches.values()) if (batch.geometry.mode >= TRIANGLES) ranges.push(...batch.ranges);
  if (ranges.length > 1) scene.sort();
  const earlier: Slab[] = [];
  for (const { batch, start, count } of ranges.sort((x, y) => byOrder(x.mesh, y.mesh)))
    for (let instance = start; instance < start + count; instance++) {
      const slab = slabOf(batch, instance);
      for (const other of earlier)
        if (other.layer >= slab.layer && overlap(slab, other)) {
          const planes = other.planes ?? planesOf(other);
          if ((slab.planes ?? planesOf(slab)).some((key) => planes.includes(key)))
            slab.layer = other.layer + 1;
        }
      earlier.push(slab);
      setLayer(batch, instance, slab.layer);
    }
}

function setLayer(batch: Batch, instance: number, layer: number): void {
  if (layer) batch.hasLayers = true;
  if (batch.instances.layerOf(instance) !== layer) batch.instances.write('layer', instance, 1, [layer], 0);
}

function clearLayers(batch: Batch): void {
  if (batch.hasLayers) batch.instances.write('layer', 0, batch.count, [0], 0);
  batch.hasLayers = false;
}
