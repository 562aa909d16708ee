import { DepthArray } from '../gl/depth-array.js';
import { paddedEntries, uploadTable } from '../gl/float-table.js';
import { useProgram, type Program } from '../gl/program.js';
import { drawScreen, useScreenProgram } from '../gl/screen.js';
import { BLEND_OVER, setState } from '../gl/state.js';
import { useTarget } from '../gl/target.js';
import { useTexture } from '../gl/texture.js';
import { inverse } from '../math/inverse.js';
import { product, translation } from '../math/matrices.js';
import { fault } from '../problems/fault.js';
import { bindFog } from '../render/fog.js';
import type { Frame } from '../render/frame.js';
import { submit, uniformsOf } from '../render/pass.js';
import type { Draw } from '../render/queue.js';
import type { EdgeLines } from '../render/slots.js';
import { edgeShader } from './edge-shader.js';

/** Faces sink by their slope over this many pixels, so that none hides a line on itself. */
const SLOPE_BIAS = 0.75;
/** A line is seen this many pixels behind a face. */
const SLACK = 0.25;

const COPY = /* glsl */ `
  uniform sampler2D uInk;
  void main() { pixel = texelFetch(uInk, ivec2(gl_FragCoord.xy), 0); }`;

/** Draws the depths of each list of draws into a layer. */
export function drawDepths(frame: Frame, layers: Draw[][]): DepthArray {
  const { gpu, width, height } = frame;
  const { gl } = gpu;
  const depths = gpu.use(
    `edge depths ${width} ${height} ${layers.length}`,
    () => new DepthArray(gpu, [width, height], layers.length),
  );
  gl.enable(gl.POLYGON_OFFSET_FILL);
  gl.polygonOffset(SLOPE_BIAS, 2);
  try {
    layers.forEach((draws, layer) => {
      depths.begin(layer);
      submit({ ...frame, depthOnly: true, unlayered: true }, draws);
    });
  } finally {
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
  return depths;
}

/** Measured from the first of them, which keeps their precision. */
function tableOf({ ends }: EdgeLines): Float32Array {
  const table = new Float32Array(paddedEntries(ends.length / 3) * 3);
  for (let k = 0; k < ends.length; k++) table[k] = ends[k] - ends[k % 3];
  return table;
}

function bindFogOf(program: Program, frame: Frame): void {
  const { viewProjection, eye } = frame.camera;
  if (!frame.scene.root!.values.fog) return program.set('uFog', [0, 0, 0, 0]);
  bindFog(program, frame);
  program.set('uViewer', uniformsOf(frame).uViewer);
  program.set('uFromClip', inverse(product(viewProjection, translation(eye))) ?? []);
}

/** Blends lines into a framebuffer, and leaves that bound. See `edge-shader.ts` for `behind`. */
export function drawLines(
  frame: Frame,
  all: EdgeLines[],
  depths: DepthArray,
  behind: number,
  framebuffer: WebGLFramebuffer | null,
): void {
  const { gpu, camera, width, height, pixelRatio } = frame;
  const { gl } = gpu;
  const ink = useTarget(gpu, 'ink', width, height, { color: gl.RGBA8 });
  const program = useProgram(gpu, 'edges', edgeShader);
  if (program.logs && !gl.isContextLost()) throw fault('internal', program.logs.join(' '));
  if (!gpu.awaited.size) {
    const { projection, viewProjection } = camera;
    const pixel = SLACK / Math.abs(projection[5]) / height;
    ink.bind();
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.bindVertexArray(null);
    setState(gpu, { blend: BLEND_OVER });
    program.use();
    program.setTexture('uDepths', depths.texture, null, gl.TEXTURE_2D_ARRAY);
    program.set(
      'uSlack',
      projection[11] ? [2 * pixel, (projection[10] - 1) * pixel] : [0, projection[10] * pixel],
    );
    program.set('uBehind', [behind]);
    bindFogOf(program, frame);
    // Blended over each other, the short segments of a curve would make it bolder and rougher than a straight line.
    gl.blendEquation(gl.MAX);
    for (const lines of all) {
      const ends = useTexture(gpu, lines).update(0, () => uploadTable(gl, tableOf(lines), 3));
      program.setTexture('uEnds', ends);
      program.set('uToClip', product(viewProjection, translation(lines.ends)));
      program.set('uPen', [width, height, (lines.width * pixelRatio) / 2]);
      program.set('uColor', lines.color);
      gl.drawArrays(gl.TRIANGLES, 0, lines.ends.length);
    }
    gl.blendEquation(gl.FUNC_ADD);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  useScreenProgram(gpu, COPY).setTexture('uInk', ink.color);
  drawScreen(gpu, BLEND_OVER);
}
