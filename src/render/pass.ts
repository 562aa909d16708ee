import { elementCount, type Geometry } from '../geometry/geometry.js';
import { Program } from '../gl/program.js';
import { setState } from '../gl/state.js';
import { fault } from '../problems/fault.js';
import type { Batch } from '../scene/batch.js';
import { MANY_TRIANGLES, MAX_COPLANAR_ROWS } from '../scene/content.js';
import { late } from '../scene/late.js';
import { memo } from '../scene/memo.js';
import { newMatrix, product } from '../scene/place.js';
import { drawList, type Draw, type DrawList } from './draw-list.js';
import { renderFeatures, type Frame, type ShaderPart } from './frame.js';
import { bindLayers, layerCode } from './layers.js';
import { kindOf, LIGHT_CODE, packLights } from './lighting.js';
import { shaderSource } from './shader.js';
import { bindVertices } from './vertex-arrays.js';

/** Invisible texels are dropped, and colour is multiplied by alpha. */
const USUAL_ALPHA = [0.002, 1];

/** How a batch is drawn in one kind of pass. */
interface Recipe {
  key: string;
  parts: ShaderPart[];
}

function recipeFor(batch: Batch, frame: Frame, passKey: string): Recipe {
  const known = batch.recipes as Record<string, Recipe>;
  // A feature that loads later may add to the recipe. If it does not, the program stays.
  const slot = renderFeatures.length + passKey;
  if (known[slot]) return known[slot];
  const { geometry: g, material: m } = batch;
  const own = renderFeatures
    .map((feature) => feature.shaderPart?.(batch, frame))
    .filter(Boolean) as ShaderPart[];
  const key = [
    passKey,
    own.map((part) => part.id),
    [g.normals, g.uvs, g.uvs2, g.colors, g.tangents].map((array) => +!array),
    [Math.ceil(g.mode / 3), m.shading, m.side === 'front', m.normalMatrix, m.alpha, m.alphaCutoff],
    m.layers.map(({ role, uvSet, node: { values } }) => [
      role,
      uvSet,
      layerCode.region && [values.blend, values.region && values.wrap],
    ]),
  ].join('|');
  return (known[slot] = { key, parts: own });
}

const knownUniforms = memo<Record<string, ArrayLike<number>>>();

/** The uniforms that every program gets: the same object for as long as they stay the same. */
const uniformsOf = ({ camera, lights, pixelRatio, width, height }: Frame) =>
  knownUniforms(camera, [lights, pixelRatio, width, height], () => {
    const { view, projection, clip } = camera;
    const eye = camera.eye.map(Math.fround);
    const fromEye = newMatrix();
    fromEye.set(eye, 12);
    return {
      uClip: product(clip, fromEye),
      uEye: eye,
      // With a position p measured from the eye, xyz - p · w points at the viewer under either projection.
      uViewer: projection[11] ? [0, 0, 0, 1] : [view[2], view[6], view[10], 0],
      // Pixels for each CSS pixel; an eighth of a pixel in the world, where w is 1; the size of the target.
      uPixel: [pixelRatio, 0.25 / Math.abs(projection[5]) / height, width, height],
      uLights: packLights(lights, eye),
    };
  });

function geometryFor(batch: Batch): Geometry {
  for (const feature of renderFeatures) {
    const geometry = feature.geometry?.(batch);
    if (geometry) return geometry;
  }
  return batch.geometry;
}

function submit(draw: Draw, program: Program, parts: ShaderPart[], frame: Frame): void {
  const { batch, count, blend, alpha = USUAL_ALPHA } = draw;
  const { material } = batch;
  const { gpu } = frame;
  const { gl } = gpu;
  const geometry = geometryFor(batch);
  const { mode, indices } = geometry;
  if (material.layers.length) bindLayers(program, material, frame);
  for (const part of parts) part.bindBatch?.(program, batch, frame, draw.columns);
  if (program.alpha !== alpha) program.set('uAlpha', (program.alpha = alpha));
  bindVertices(gpu, geometry, draw.columns, draw.firstRow);
  setState(gpu, {
    depthTest: material.depthTest,
    depthWrite: !blend || frame.depthOnly,
    side: geometry === batch.geometry ? (draw.side ?? material.side) : 'both',
    clockwise: (!draw.mirrored !== !material.clockwise) !== !!frame.camera.mirrored,
    blend,
  });
  if (indices) {
    const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    gl.drawElementsInstanced(mode, indices.length, type, 0, count);
  } else gl.drawArraysInstanced(mode, 0, elementCount(geometry), count);
}

/** Draws the frame's content with its camera into the framebuffer that is bound. */
export function drawPass(frame: Frame): DrawList {
  const { gpu, content, shaderParts } = frame;
  const list = drawList(frame);
  const uniforms = uniformsOf(frame);
  // Two meshes may share a plane.
  if (content.rows > 1 && content.rows <= MAX_COPLANAR_ROWS) late.load(frame.view, 'coplanar');
  if (content.counts[2] >= MANY_TRIANGLES) late.load(frame.view, 'steady');
  const passKey = [
    content.gamma,
    frame.depthOnly,
    frame.lights.map((light) => kindOf(light) + !LIGHT_CODE[kindOf(light)]),
    shaderParts.map((part) => part.id),
  ].join();
  for (const draw of list.draws) {
    const { batch } = draw;
    const { key, parts } = recipeFor(batch, frame, passKey);
    const all = parts.length ? [...parts, ...shaderParts] : shaderParts;
    const program = gpu.use(
      key,
      () => new Program(gpu, all.find((part) => part.source)?.source ?? shaderSource(batch, frame, all)),
    );
    if (program.logs) {
      const author = parts.find((part) => part.failed);
      if (author) author.failed!(program.logs, batch);
      else if (!gpu.gl.isContextLost()) throw fault('internal', program.logs.join(' '));
      continue;
    }
    program.use();
    if (program.preparedFor !== list) {
      program.preparedFor = list;
      if (program.shared !== uniforms)
        for (const name in (program.shared = uniforms)) program.set(name, uniforms[name]);
      for (const part of all) part.bindPass?.(program, frame);
    }
    submit(draw, program, all, frame);
  }
  return list;
}
