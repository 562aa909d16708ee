import { fromMat4, multiply, transpose } from 'gl-matrix/esm/mat3.js';
import { distance } from 'gl-matrix/esm/vec3.js';
import { drawScreen, useScreenProgram } from '../../gl/screen.js';
import type { Camera } from '../../scene/camera.js';
import type { Frame } from '../frame.js';
import { worldToEnvironment } from '../pbr/image-light.js';
import { SRGB } from '../standard-shader.js';
import { exposureChunk } from '../tone-mapping.js';
import type { Panorama } from './panorama.js';

/**
 * From x, y and 1 on the screen to a direction in view space. Parallel rays would all meet one point of the sky, so
 * an orthographic camera sees what a perspective one does with the same picture at its target.
 */
function screenToView({ projection: p, eye, target }: Camera): number[] {
  const middle = p[11]
    ? [p[8] / p[0], p[9] / p[5], -1]
    : [-p[12] / p[0], -p[13] / p[5], -distance(eye, target)];
  return [1 / p[0], 0, 0, 0, 1 / p[5], 0, ...middle];
}

export function drawSkybox(frame: Frame, panorama: Panorama): void {
  const { gpu, camera, scene } = frame;
  const exposure = exposureChunk(scene.root!.values.toneMapping, !!panorama.bright);
  const program = useScreenProgram(
    gpu,
    /* glsl */ `
    uniform mat3 uToSky;
    uniform float uBlur;
    ${exposure.fragmentHead}${SRGB}${panorama.code}
    void main() {
      vec3 color = seen(normalize(uToSky * vec3(vUv * 2. - 1., 1)), uBlur);
      ${exposure.shade}
      pixel = vec4(encode(clamp(color, 0., 1.)), 1);
    }`,
  );
  const toView = screenToView(camera);
  const toWorld = multiply([], transpose([], fromMat4([], camera.view)), toView);
  program.set('uToSky', multiply([], worldToEnvironment(scene), toWorld) as number[]);
  program.set('uBlur', [Math.abs((2 * toView[4]) / toView[8]) / frame.height]);
  exposure.bindPass(program, frame);
  panorama.bind?.(program, frame);
  drawScreen(gpu);
}
