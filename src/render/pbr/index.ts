import { fromMat4 } from 'gl-matrix/esm/mat3.js';
import { isAmbient, type Light } from '../../scene/lights.js';
import { occlusion } from '../maps.js';
import type { ShaderChunk } from '../shader-chunk.js';
import type { ChunkMaker } from '../slots.js';
import type { PassTraits, SurfaceTraits } from '../traits.js';
import { ALBEDO, DIRECT, PREPARE, REFLECT } from './brdf.js';
import {
  bindImageLight,
  imageLightCode,
  keepShadows,
  termFactor,
  worldToEnvironment,
} from './image-light.js';
import { emptyStudio, studio } from './studio.js';

/** How much of the studio a metal mirrors beside lights of intensity 1, so that it is not black between highlights. */
const FILL = 0.6;

/** The studio's tint and strength in a scene with lights of its own: it dims and changes colour with them. */
function fillColor(lights: Light[]): number[] {
  const sum = [0, 0, 0];
  for (const light of lights) if (!isAmbient(light)) light.color.forEach((part, k) => (sum[k] += part));
  return sum.map((part) => (part * FILL) / Math.max(1, ...sum));
}

function chunkFor(surface: SurfaceTraits, pass: PassTraits): ShaderChunk | undefined {
  if (surface.shading !== 'pbr' || !surface.lit) return;
  const { imageLight: chosen, ownLights } = pass;
  const open = occlusion(surface);
  const mirror = `gloss*reflection(n,v,rough)*${termFactor(surface, 'specular')}`;
  // Image-based light stands in for the default lights. Unless it was chosen, the studio follows the camera as they do.
  const direct = ownLights || chosen === null;
  let around = direct ? `color+=(matt+gloss)*ambient*${open};` : '';
  if (chosen || !direct)
    around += `color+=(matt*irradiance(n)*${termFactor(surface, 'ambient')}+${mirror})*${open};`;
  else if (chosen === undefined) around += `color+=${mirror}*uFill*(metal*${open});`;
  if (chosen) around += keepShadows(surface, pass, 'matt');
  return {
    fragmentHead: 'uniform vec3 uFill;' + imageLightCode(chosen ?? (direct ? emptyStudio : studio), pass),
    surface: PREPARE,
    reflect: direct ? REFLECT : ';',
    shade: DIRECT + ALBEDO + around,
    bindDraw: bindImageLight,
    bindPass(program, now) {
      const turn = now.environment?.light ? worldToEnvironment(now.scene) : fromMat4([], now.camera.view);
      program.set('uToEnvironment', turn as number[]);
      program.set('uFill', fillColor(now.lights));
    },
  };
}

export default { chunkFor } satisfies ChunkMaker;
