import { invert } from 'gl-matrix/esm/mat4.js';
import { dot, normalize, scaleAndAdd, transformMat3, transformMat4 } from 'gl-matrix/esm/vec3.js';
import { transformMat4 as transform4 } from 'gl-matrix/esm/vec4.js';
import type { Geometry } from '../geometry/geometry.js';
import { raycast } from '../geometry/raycast.js';
import { normalMatrix } from '../math/matrices.js';
import { thickened } from '../math/thickened.js';
import type { Material } from '../scene/material.js';
import { distanceAlong, type Ray } from './ray.js';

/** Where a ray meets one instance of a geometry, in world space. */
export interface Contact {
  distance: number;
  point: number[];
  normal: number[];
  uv?: number[];
}

/** The nearest triangle that the material draws. */
export function meetSurface(
  ray: Ray,
  geometry: Geometry,
  model: number[],
  { side, clockwise }: Pick<Material, 'side' | 'clockwise'>,
): Contact | undefined {
  model = thickened(model);
  const toObject = invert([], model);
  if (!toObject) return;
  const origin = transformMat4([], ray.origin, toObject);
  const ahead = transform4([], [...ray.direction, 0], toObject);
  const reversed = ray.mirrored !== !!clockwise;
  const drawn = reversed && side !== 'both' ? (side === 'front' ? 'back' : 'front') : side;
  const hit = raycast(geometry, origin, scaleAndAdd([], ahead, origin, -ahead[3]), drawn);
  if (!hit) return;
  const point = transformMat4([], hit.point, model) as number[];
  const normal = transformMat3([], hit.normal, normalMatrix(model)) as number[];
  // The back of a surface is lit as facing the viewer, and so is a surface with no normals.
  const turned = (hit.front === reversed || !geometry.normals) && dot(normal, ray.direction) > 0;
  return {
    distance: distanceAlong(ray, point),
    point,
    normal: (normalize(normal, normal) as number[]).map((part) => (turned ? -part : part) + 0),
    uv: hit.uv,
  };
}
