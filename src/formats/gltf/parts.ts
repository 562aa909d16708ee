// Materials, lights and cameras are read from their JSON alone, so that a clip can change that and read them again.
import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import type { ModelCamera, ModelLight, ModelPart, PartSource } from '../shared/model.js';
import type { LightDefinition } from './extensions.js';
import { colorToSrgb, readMaterial } from './materials.js';

export function readLight(light: LightDefinition): ModelLight {
  const { type, color = [1, 1, 1], intensity = 1, range, spot } = light;
  if (!['directional', 'point', 'spot'].includes(type))
    throw fault('gltf-damaged', 'a light is of no known type');
  return {
    type,
    color: colorToSrgb(color),
    intensity,
    range,
    innerCone: spot?.innerConeAngle,
    outerCone: spot?.outerConeAngle,
  };
}

export function readCamera({ type, perspective, orthographic }: GLTF.ICamera): ModelCamera {
  if (type === 'orthographic') {
    const { xmag = 0, ymag = 0, znear = 0, zfar } = orthographic ?? {};
    const [halfWidth, halfHeight] = [xmag, ymag].map(Math.abs);
    return { orthographic: true, halfWidth, halfHeight, near: znear, far: zfar };
  }
  const { yfov = 0, aspectRatio = 0, znear = 0, zfar } = perspective ?? {};
  const halfHeight = Math.tan(yfov / 2);
  return { orthographic: false, halfWidth: halfHeight * aspectRatio, halfHeight, near: znear, far: zfar };
}

export function readPart({ kind, definition, json }: PartSource): ModelPart {
  if (kind === 'light') return readLight(definition as LightDefinition);
  if (kind === 'camera') return readCamera(definition as GLTF.ICamera);
  return readMaterial(json as GLTF.IGLTF, definition, []);
}
