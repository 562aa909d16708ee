import { fromMat4 } from 'gl-matrix/esm/mat3.js';
import { isAmbient, type Light } from '../../scene/lights.js';
import type { ShaderChunk } from '../shader-chunk.js';
import type { ChunkMaker } from '../slots.js';
import type { PassTraits, SurfaceTraits } from '../traits.js';
import { codeAt, FUNCTIONS, lightCode, prepareCode, shadeCode } from './brdf.js';
import { bindFactors, factorInputs } from './factors.js';
import { bindImageLight, imageLightCode, keepShadows, worldToEnvironment } from './image-light.js';
import { specularLayer } from './specular.js';
import { emptyStudio, studio } from './studio.js';
import { surroundingsOf, usesLights } from './surroundings.js';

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
  const { imageLight: chosen } = pass;
  const direct = usesLights(pass);
  const around = surroundingsOf(surface, pass);
  const layers = [
    factorInputs(surface),
    specularLayer(surface),
    pass.glass?.layerFor(surface) ?? {},
    ...(pass.layers?.layersFor(surface, around) ?? []),
  ];
  // Unless it was chosen, the studio follows the camera as the default lights do.
  const imageLight = imageLightCode(chosen ?? (direct ? emptyStudio : studio), pass);
  return {
    vertexHead: codeAt(layers, 'vertexHead'),
    project: codeAt(layers, 'project'),
    fragmentHead: 'uniform vec3 uFill;' + imageLight + FUNCTIONS + codeAt(layers, 'fragmentHead'),
    surface: prepareCode(layers),
    reflect: direct ? lightCode(layers) : ';',
    shade: shadeCode(layers, around) + (chosen ? keepShadows(surface, pass, 'matt') : ''),
    bindDraw(program, frame, draw) {
      bindImageLight(program, frame);
      bindFactors(program, frame, draw);
    },
    bindPass(program, now) {
      const turn = now.environment?.light ? worldToEnvironment(now.scene) : fromMat4([], now.camera.view);
      program.set('uToEnvironment', turn as number[]);
      program.set('uFill', fillColor(now.lights));
    },
  };
}

export default { chunkFor } satisfies ChunkMaker;
