import { dot } from 'gl-matrix/esm/vec3.js';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { inverse } from '../../math/inverse.js';
import { transformPoint, type Matrix } from '../../math/matrices.js';
import { mix } from '../../math/vectors.js';
import type { Frame } from '../../render/frame.js';
import type { ShaderChunk } from '../../render/shader-chunk.js';
import type { Camera } from '../../scene/camera.js';
import type { SceneNode } from '../../scene/node.js';
import { PageMarks } from '../../sketch/page-marks.js';
import { Pen, type Style } from '../../sketch/pen.js';
import { sketchFor, type Sketch } from '../../sketch/sketch.js';
import { helpersOf, stagings } from '../../sketch/staging.js';
import { frustumCorners } from './outside.js';

const AMBER = [0.91, 0.56, 0.05];
const VOLUME: Style = { color: AMBER, width: 2 };
const SIGHT: Style = { color: [...AMBER, 0.6], width: 1.25 };
const EYE: Style = { color: AMBER, width: 5 };

const sketches = new WeakMap<SceneNode, Sketch>();

/** Tells the shader where the view's camera is in world space, and cuts away what lies behind a plane. */
export function morphChunk(outside: Camera, matrix: Matrix, cut?: number[]): ShaderChunk {
  const { eye, view, projection } = outside;
  const place = projection[11] ? [...eye, 1] : [view[2], view[6], view[10], 0];
  const viewer = transformMat4([], place, inverse(matrix) ?? matrix) as number[];
  return {
    fragmentHead: cut && 'uniform vec4 uCut;',
    output: cut && /* glsl */ `if (dot(uCut, vec4(vPosition, 1)) < 0.) discard;`,
    bindPass(program, { camera }) {
      // The shader measures positions from the eye.
      program.set('uViewer', [...camera.eye.map((part, k) => viewer[k] - part * viewer[3]), viewer[3]]);
      if (cut) program.set('uCut', [...cut.slice(0, 3), cut[3] + dot(cut, camera.eye)]);
    },
  };
}

/** The view volume, the lines of sight from the eye to it, and a mark on its top edge. */
export function drawFrustum(frame: Frame): void {
  const staging = stagings.get(frame.viewNode);
  if (!staging || !helpersOf(frame.viewNode).includes('frustum')) return;
  const { inside, outside, matrix, divided } = staging;
  const still = { ...frame, camera: outside };
  const pen = new Pen();
  const corners = frustumCorners(inside).map((corner) => transformPoint(matrix, corner));
  pen.box(corners, VOLUME);
  const top = (share: number): number[] => mix(corners[2], corners[3], share);
  pen.line([top(0.4), mix(mix(corners[0], corners[1], 0.5), top(0.5), 1.1), top(0.6)], SIGHT);
  // The division sends the eye to infinity.
  if (divided < 0.999) {
    const eye = transformPoint(matrix, inside.eye);
    const starts = inside.projection[11] ? corners.slice(0, 4) : [mix(corners[0], corners[3], 0.5)];
    for (const corner of starts) pen.line([eye, corner], SIGHT);
    new PageMarks(pen, still).ring(eye, 2, EYE);
  }
  sketchFor(sketches, frame.viewNode).draw(still, pen);
}
