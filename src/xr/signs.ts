import { distance, subtract } from 'gl-matrix/esm/vec3.js';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { SHADER_HEAD } from '../gl/precision.js';
import { useProgram } from '../gl/program.js';
import { useSampler } from '../gl/sampler.js';
import { BLEND_OVER, setState } from '../gl/state.js';
import type { Frame } from '../render/frame.js';
import { cameraAxes } from '../scene/camera.js';
import { Card, type Face } from './card.js';

// A headset shows no HTML, so text is painted on cards that stand in the room.

/** How many of a sign's CSS pixels fill a radian of the view. */
export const PIXELS_PER_RADIAN = 700;

export interface Sign {
  face: Face;
  /** In the room. */
  middle: number[];
  /** One CSS pixel of it, to its right and upward. */
  across: number[];
  up: number[];
  opacity?: number;
}

/** An upright sign that faces the eyes, and looks as large from any distance. */
export function facing(face: Face, middle: number[], eyes: number[]): Sign {
  const pixel = distance(eyes, middle) / PIXELS_PER_RADIAN;
  const [across, up] = cameraAxes(subtract([], eyes, middle) as number[], [0, 1, 0], false).map((axis) =>
    axis.map((part) => part * pixel),
  );
  return { face, middle, across, up };
}

const SOURCE = {
  vertex:
    SHADER_HEAD +
    /* glsl */ `
    uniform vec4 uMiddle, uAcross, uUp;
    out vec2 vUv;
    void main() {
      vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
      gl_Position = uMiddle + uAcross * (vUv.x - .5) + uUp * (vUv.y - .5);
      gl_Position.z = 0.;
    }`,
  fragment:
    SHADER_HEAD +
    /* glsl */ `
    uniform sampler2D uCard;
    uniform float uOpacity;
    in vec2 vUv;
    out vec4 pixel;
    void main() { pixel = texture(uCard, vUv) * uOpacity; }`,
  attributes: {},
};

/** Draws signs in their order over all else, through a camera in the room. */
export function drawSigns({ gpu, camera }: Frame, signs: Sign[]): void {
  if (!signs.length) return;
  const { gl } = gpu;
  const program = useProgram(gpu, 'signs', () => SOURCE);
  if (gpu.awaited.size) return;
  const sampler = useSampler(gpu, ['linear', 'linear-mipmap-linear', 'clamp-to-edge', 'clamp-to-edge'], 1);
  const toClip = (point: number[], w: number, factor = 1): number[] =>
    (transformMat4([], [...point, w], camera.viewProjection) as number[]).map((part) => part * factor);
  program.use();
  setState(gpu, { blend: BLEND_OVER });
  gl.bindVertexArray(null);
  for (const { face, middle, across, up, opacity = 1 } of signs) {
    const { size, texture } = gpu.use(`sign ${JSON.stringify(face)}`, () => new Card(gl, face));
    program.setTexture('uCard', texture.handle, sampler);
    program.set('uMiddle', toClip(middle, 1));
    program.set('uAcross', toClip(across, 0, size[0]));
    program.set('uUp', toClip(up, 0, size[1]));
    program.set('uOpacity', [opacity]);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
