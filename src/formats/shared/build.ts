import { MAX_TRIANGLES, primitiveCount, TRIANGLES, type Geometry } from '../../geometry/geometry.js';
import { averageNormals } from '../../geometry/normals.js';
import { boundsOf } from '../../math/bounds.js';
import { fault, type Fault } from '../../problems/fault.js';
import type { Model, ModelImage, ModelMap, ModelMaterial, ModelPrimitive } from './model.js';
import { completeSampler } from './sampler.js';

/** Completes a file's arrays, and mends what exporters often leave in them. */
export function buildGeometry(arrays: Omit<Geometry, 'bounds'>): Geometry {
  const geometry: Geometry = { ...arrays, bounds: boundsOf(arrays.positions) };
  const { positions, indices, colors, normals } = geometry;
  if (normals) geometry.normals = unitNormals(geometry, normals);
  if (colors) geometry.transparent = settleAlpha(colors);
  if (indices && positions.length / 3 < 0xffff) geometry.indices = new Uint16Array(indices);
  return geometry;
}

/** Normals may have any length. Those with none are averaged from the faces; if that is all, there are none. */
function unitNormals(
  { positions, indices, mode }: Geometry,
  normals: Float32Array,
): Float32Array | undefined {
  const missing: number[] = [];
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2);
    if (length && isFinite(length)) for (let axis = 0; axis < 3; axis++) normals[i + axis] /= length;
    else missing.push(i);
  }
  if (missing.length * 3 === normals.length) return;
  if (missing.length) {
    const averaged = averageNormals(positions, mode === TRIANGLES ? indices : [], TRIANGLES);
    for (const i of missing) for (let axis = 0; axis < 3; axis++) normals[i + axis] = averaged[i + axis];
  }
  return normals;
}

/** Whether some colour is see-through. Where no alpha lies between 0 and opaque, the zeros were never filled in. */
function settleAlpha(colors: Float32Array | Uint8Array): boolean {
  const opaque = colors instanceof Uint8Array ? 255 : 1;
  for (let i = 3; i < colors.length; i += 4) if (colors[i] > 0 && colors[i] < opaque) return true;
  for (let i = 3; i < colors.length; i += 4) colors[i] = opaque;
  return false;
}

/** A model of one node, whose vertices are measured from `origin`. */
export function buildModel(
  format: string,
  primitives: ModelPrimitive[],
  faults: Fault[],
  images: ModelImage[] = [],
  origin = [0, 0, 0],
): Model {
  primitives = primitives.filter(({ geometry }) => primitiveCount(geometry));
  if (!primitives.length) throw fault('format-no-geometry', format);
  let triangles = 0;
  for (const { geometry } of primitives)
    if (geometry.mode === TRIANGLES) triangles += primitiveCount(geometry);
  if (triangles > MAX_TRIANGLES) throw fault('format-too-many-triangles', triangles);
  if (primitives.some(({ geometry }) => !allFinite(geometry.positions))) {
    faults.push(fault('format-not-finite', format));
  }
  const node = { name: '', parent: -1, translation: origin, rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  return { nodes: [{ ...node, primitives }], clips: [], images, faults };
}

function allFinite(numbers: Float32Array): boolean {
  let sum = 0;
  for (let i = 0; i < numbers.length; i += 3) sum += numbers[i] + numbers[i + 1] + numbers[i + 2];
  return isFinite(sum);
}

/** None of these formats says which side is the front, and their files are often wound both ways. */
export const plainMaterial = (name: string, color: number[], maps: ModelMap[] = []): ModelMaterial => ({
  name,
  shading: 'blinn-phong',
  color,
  emissive: [0, 0, 0],
  alpha: 'auto',
  doubleSided: true,
  maps,
});

export const plainMap = (role: ModelMap['role'], image: number): ModelMap => ({
  role,
  image,
  origin: 'bottom-left',
  uvSet: 0,
  uvTransform: [1, 0, 0, 1, 0, 0],
  ...completeSampler(),
  strength: 1,
});

/**
 * The name of a side file, from the model's folder. A path on its author's own disk means nothing here, so
 * the file is looked for beside the one that names it, in `folder`.
 */
export function sideFileName(written: string, folder = ''): string {
  const path = written.replace(/^(["'])(.*)\1$/, '$2').replaceAll('\\', '/');
  if (/^(https?|data):/i.test(path)) return path;
  const absolute = /^([a-z]:|file:|~?\/)/i.test(path);
  return folder + (absolute ? path.split(/[/:]/).at(-1) : path.replace(/\/+/g, '/').replace(/^\.\//, ''));
}
