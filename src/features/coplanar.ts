import { cross, dot, normalize, subtract, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import type { GlElement } from '../elements/element.js';
import { renderFeatures, type ShaderPart } from '../render/frame.js';
import { LOOK_SIZE, SIZE_SLOT, type Batch, type Rows } from '../scene/batch.js';
import { MAX_COPLANAR_ROWS, type Content } from '../scene/content.js';
import { AXES, reachOfRow, sphere, sphereOfRow } from '../scene/extent.js';
import { late } from '../scene/late.js';
import { memo } from '../scene/memo.js';
import { byOrder, PICTURE } from '../scene/node.js';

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

/** One row, with the middle and half sizes of its box. The keys of its planes are worked out only if needed. */
interface Slab {
  batch: Batch;
  row: number;
  layer: number;
  box: number[];
  planes?: number[];
}

/** Batches in which some row has had a layer. */
const layered = new WeakSet<Batch>();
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
  const { batch, row } = slab;
  const { geometry } = batch;
  const faces = knownFaces(geometry, [geometry.version], () => facesOf(geometry));
  const matrix = batch.matrices.data.subarray(row * 16, row * 16 + 16);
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

function slabOf(batch: Batch, row: number): Slab {
  const { bounds } = batch.geometry;
  const { data } = batch.matrices;
  sphereOfRow(bounds, data, row * 16);
  const box = [sphere[0], sphere[1], sphere[2]];
  for (const axis of AXES) box.push(reachOfRow(bounds, data, row * 16, axis));
  return { batch, row, layer: 0, box, planes: undefined };
}

/**
 * Gives overlapping meshes that share a plane rising layers, in the order of their tags.
 * The vertex shader draws each layer a fraction of a pixel nearer, so that the later tag wins cleanly.
 */
function layerCoplanar(content: Content): void {
  const members: Rows[] = [];
  for (const batch of content.batches.values())
    if (batch.geometry.mode >= TRIANGLES) members.push(...batch.members);
  if (members.length > 1) content.sort();
  const earlier: Slab[] = [];
  for (const { batch, row: first, end } of members.sort((x, y) => byOrder(x.node, y.node)))
    for (let row = first; row < first + end; row++) {
      const slab = slabOf(batch, row);
      for (const other of earlier)
        if (other.layer >= slab.layer && overlap(slab, other)) {
          const planes = other.planes ?? planesOf(other);
          if ((slab.planes ?? planesOf(slab)).some((key) => planes.includes(key)))
            slab.layer = other.layer + 1;
        }
      earlier.push(slab);
      setLayer(batch, row, slab.layer);
    }
}

function setLayer(batch: Batch, row: number, layer: number): void {
  const { looks } = batch;
  if (layer && !layered.has(batch)) {
    layered.add(batch);
    batch.recipes = {};
  }
  if (looks.data[row * LOOK_SIZE + SIZE_SLOT] !== layer) looks.touch(row, 1);
  looks.data[row * LOOK_SIZE + SIZE_SLOT] = layer;
}

/** Pulls a row toward the eye by a share of a pixel for each layer: more where it is seen at a slant. */
const LIFT: ShaderPart = {
  id: 'coplanar',
  project: /* glsl */ `
    if (aSpecular.w > 0.) {
      vec3 ray = normalize(uViewer.xyz - vPosition * uViewer.w);
      float slant = min(1. / abs(dot(ray, vNormal)), 12.);
      vec4 lifted = uClip * (fromEye + vec4(ray * aSpecular.w * slant * uPixel.y * gl_Position.w, 0));
      if (gl_Position.w * lifted.w > 0.) gl_Position.z = (lifted.z / lifted.w - aSpecular.w * 5e-7) * gl_Position.w;
    }`,
};

renderFeatures.push({ shaderPart: (batch) => layered.has(batch) && LIFT });

const layeredAt = new WeakMap<Content, number>();

late.afterUpdate = (content) => {
  if (layeredAt.get(content) === content.meshVersion) return;
  layeredAt.set(content, content.meshVersion);
  if (content.rows <= MAX_COPLANAR_ROWS) return layerCoplanar(content);
  for (const batch of content.batches.values())
    if (layered.delete(batch)) for (let row = 0; row < batch.count; row++) setLayer(batch, row, 0);
};

/** A scene that was last updated before this loaded needs one more update. */
export function attach({ scene }: GlElement): void {
  if (scene && !layeredAt.has(scene.content)) scene.node.touch(PICTURE);
}
