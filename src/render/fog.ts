import type { Program } from '../gl/program.js';
import type { BlendMode } from '../scene/material.js';
import { numbers } from '../scene/read.js';
import type { Frame } from './frame.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { PassTraits, SurfaceTraits } from './traits.js';

/** What is added to or multiplied with the picture fades to no effect; the rest fades to the fog's colour. */
const FADES: Record<BlendMode, string> = { normal: 'uFog.rgb', add: 'vec3(0)', multiply: 'vec3(1)' };

/** GLSL for how far into the fog `vPosition` lies: from 0 at its start to 1 at its end. */
export const FOGGED = /* glsl */ `(mix(-dot(vPosition, uViewer.xyz), length(vPosition), uViewer.w) - uFogRange.x) * uFogRange.y`;

export function bindFog(program: Program, { scene }: Frame): void {
  const [red, green, blue, alpha, start, end] = numbers(scene.root!, 'fog')!;
  program.set('uFog', [red, green, blue, alpha]);
  // A fog that ends before it starts is a wall at its start.
  program.set('uFogRange', [start, 1 / Math.max(end - start, 1e-20)]);
}

/**
 * Shown values are mixed, as by CSS opacity: in linear light a pale fog would wash everything out at once.
 * `uFogRange` is the start and one over the fog's depth. Without perspective, distance is along the view.
 */
export function fogChunk(
  { colored, blend = 'normal' }: SurfaceTraits,
  { foggy }: PassTraits,
): ShaderChunk | undefined {
  if (!colored || !foggy) return;
  return {
    fragmentHead: 'uniform vec4 uFog;uniform vec2 uFogRange;',
    shade: /* glsl */ `
      float fogged = ${FOGGED};
      color = decode(mix(encode(clamp(color, 0., 1.)), ${FADES[blend]}, clamp(fogged, 0., 1.) * uFog.a));`,
    bindPass: bindFog,
  };
}
