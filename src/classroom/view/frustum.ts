import { transformPoint } from '../../math/matrices.js';
import { mix } from '../../math/vectors.js';
import type { Frame } from '../../render/frame.js';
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
