import { primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import type { Program } from '../gl/program.js';
import { toLinear } from '../math/color.js';
import { IDENTITY } from '../math/matrices.js';
import type { Batch } from '../scene/batch.js';
import { ALL_VARIES, COLOR_VARIES, LIGHTING_VARIES, type MaterialField } from '../scene/instance-buffer.js';
import type { Frame } from './frame.js';
import type { Draw } from './queue.js';
import type { ShaderChunk } from './shader-chunk.js';

/** From this many triangles on, a program of their own saves more than it costs. */
const MANY_TRIANGLES = 20_000;

/**
 * What all instances of a large batch have in common, as the bits of `InstanceBuffer.variation`. The shader gets
 * that as uniforms, and the linker then drops attributes and varyings that would be set up for each triangle.
 */
export function uniformFields({ count, geometry, variation }: Batch): number {
  if (geometry.mode < TRIANGLES || count * primitiveCount(geometry) < MANY_TRIANGLES) return 0;
  return (geometry.colors ? LIGHTING_VARIES : ALL_VARIES) & ~variation;
}

function bindUniformMaterial(program: Program, { scene }: Frame, { batch: { instances } }: Draw): void {
  const read = (field: MaterialField): number[] => instances.read(field, 0);
  const color = (field: MaterialField): number[] =>
    read(field).map((part, k) => (k < 3 && scene.gamma ? toLinear(part) : part));
  program.set('uColor', color('color'));
  program.set('uEmissive', [...color('emissive'), ...read('shininess')]);
  program.set('uSpecular', color('specular'));
  program.set('uMetalRough', [...read('metalness'), ...read('roughness')]);
}

export function uniformMaterialChunk(batch: Batch): ShaderChunk | undefined {
  const fields = uniformFields(batch);
  if (!fields) return;
  const names = [
    ...(fields & COLOR_VARIES ? ['Color'] : []),
    ...(fields & LIGHTING_VARIES ? ['Emissive', 'Specular', 'MetalRough'] : []),
  ];
  return {
    fragmentHead: `uniform vec4 uColor,uEmissive;uniform vec3 uSpecular;uniform vec2 uMetalRough;${names.map((name) => `\n#define v${name} u${name}`).join('')}\n`,
    bindDraw: bindUniformMaterial,
  };
}

/** For instances that are kept in their group's space. */
export const PARENT_SPACE: ShaderChunk = {
  vertexHead: 'uniform mat4 uParent;',
  deform: 'model=uParent*model;',
  bindDraw(program, _, { batch, instances }) {
    // Instances that were gathered for sorting are in world space.
    program.set('uParent', instances === batch.instances ? batch.parentMatrix! : IDENTITY);
  },
};

/** For instances that are far from the origin. */
export const FAR_OUT: ShaderChunk = { deform: 'rest=aRest;' };
