import { elementCount } from '../geometry/geometry.js';
import { ribbonOf } from '../geometry/ribbon.js';
import { useProgram } from '../gl/program.js';
import { setState } from '../gl/state.js';
import { product, translation } from '../math/matrices.js';
import { fault } from '../problems/fault.js';
import type { Batch } from '../scene/batch.js';
import { memo } from '../scene/memo.js';
import { bindTextures } from './bind-textures.js';
import { blended } from './blending.js';
import type { Frame } from './frame.js';
import { packLights } from './lighting.js';
import { hasWideLines } from './lines.js';
import { PassVariants, type ProgramVariant } from './program-variant.js';
import { queueOf, type Draw } from './queue.js';
import { standardShader } from './standard-shader.js';
import { bindVertices } from './vertex-arrays.js';

/** Invisible texels are dropped, and colour is multiplied by alpha. */
const USUAL_ALPHA_TEST = [0.002, 1];

const knownUniforms = memo<Record<string, ArrayLike<number>>>();

/** The uniforms that every program gets: the same object for as long as they stay the same. */
export const uniformsOf = ({ camera, lights, pixelRatio, width, height }: Frame) =>
  knownUniforms(camera, [lights, pixelRatio, width, height], () => {
    const { view, projection, viewProjection } = camera;
    const eye = camera.eye.map(Math.fround);
    return {
      uViewProjection: product(viewProjection, translation(eye)),
      uEye: eye,
      uEyeRest: camera.eye.map((part, k) => part - eye[k]),
      // With a position p measured from the eye, xyz - p · w points at the viewer under either projection.
      uViewer: projection[11] ? [0, 0, 0, 1] : [view[2], view[6], view[10], 0],
      // Pixels for each CSS pixel; an eighth of a pixel in the world, where w is 1; the size of the target.
      uPixel: [pixelRatio, 0.25 / Math.abs(projection[5]) / height, width, height],
      uLights: packLights(lights, camera.eye),
    };
  });

function drawGeometry({ gpu, camera, depthOnly }: Frame, draw: Draw): void {
  const { batch, count, blend } = draw;
  const { material } = batch;
  const { gl } = gpu;
  const widened = hasWideLines(batch);
  const geometry = widened ? ribbonOf(batch.geometry, batch.mayBeTransparent) : batch.geometry;
  const { mode, indices } = geometry;
  bindVertices(gpu, geometry, draw.instances, draw.first);
  setState(gpu, {
    depthTest: material.depthTest,
    depthWrite: !blend || depthOnly,
    side: widened ? 'both' : (draw.side ?? material.side),
    clockwise: (!draw.mirrored !== !material.clockwise) !== !!camera.mirrored,
    blend,
  });
  if (indices) {
    const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    gl.drawElementsInstanced(mode, indices.length, type, 0, count);
  } else gl.drawArraysInstanced(mode, 0, elementCount(geometry), count);
}

const sourceOf = ({ custom, surface, chunks }: ProgramVariant, { traits }: PassVariants, frame: Frame) =>
  custom?.source ?? standardShader(surface, traits, [...chunks, ...frame.chunks]);

/** Starts and keeps the programs that a later `submit` of these batches would need. The frame does not wait for them. */
export function startPrograms(frame: Frame, batches: Iterable<Batch>): void {
  const variants = new PassVariants(frame);
  for (const batch of batches) {
    const variant = variants.of(batch);
    useProgram(frame.gpu, variant.key, () => sourceOf(variant, variants, frame), true);
  }
}

/** Makes some draws with the frame's camera, into the framebuffer that is bound. See `Gpu.awaited` for when it cannot. */
export function submit(frame: Frame, draws: Draw[]): void {
  if (!draws.length) return;
  const { gpu } = frame;
  const uniforms = uniformsOf(frame);
  const variants = new PassVariants(frame);
  // Programs outlive scenes, so what they remember of a pass must not lead to one.
  const pass = {};
  for (const draw of draws) {
    const { batch, alphaTest = USUAL_ALPHA_TEST } = draw;
    const variant = variants.of(batch);
    const { custom } = variant;
    const chunks = frame.chunks.length ? [...variant.chunks, ...frame.chunks] : variant.chunks;
    const program = useProgram(gpu, variant.key, () => sourceOf(variant, variants, frame));
    if (gpu.awaited.size) continue;
    if (program.logs) {
      if (custom) custom.failed(program.logs);
      else if (!gpu.gl.isContextLost()) throw fault('internal', program.logs.join(' '));
      continue;
    }
    program.use();
    if (program.lacks('pass', pass)) {
      if (program.lacks('camera', uniforms)) for (const name in uniforms) program.set(name, uniforms[name]);
      for (const chunk of chunks) chunk.bindPass?.(program, frame);
    }
    if (program.lacks('alpha', alphaTest)) program.set('uAlpha', alphaTest);
    if (program.uniforms.has('uCutoff')) program.set('uCutoff', [batch.material.alphaCutoff]);
    if (custom) custom.bind(program, frame);
    else bindTextures(program, batch.material, frame);
    for (const chunk of chunks) chunk.bindDraw?.(program, frame, draw);
    drawGeometry(frame, draw);
  }
}

/** Culls, sorts and draws a frame's scene, for a pass other than the picture's own. */
export function drawPass(frame: Frame): void {
  const { opaque, transparent, inTagOrder } = queueOf(frame);
  submit(frame, [...opaque, ...blended(transparent, true), ...blended(inTagOrder)]);
}
