import { distance, dot } from 'gl-matrix/esm/vec3.js';
import { transformPoint } from '../../math/matrices.js';
import { addScaled } from '../../math/vectors.js';
import type { Frame } from '../../render/frame.js';
import { cameraAxes, type Camera } from '../../scene/camera.js';
import { outerInstance } from '../../scene/copies.js';
import { hasOwnLights, type Light } from '../../scene/lights.js';
import { isSet, numbers } from '../../scene/read.js';
import { worldMatrix } from '../../scene/transform.js';
import { upAxis } from '../../scene/up-axis.js';
import { PageMarks } from '../../sketch/page-marks.js';
import type { Pen, Style } from '../../sketch/pen.js';

// Middle tones, which show on white and on black.
export const AXIS_STYLES: Style[] = [
  { color: [0.88, 0.24, 0.22], width: 2 },
  { color: [0.16, 0.64, 0.28], width: 2 },
  { color: [0.22, 0.48, 0.95], width: 2 },
];
const GRID: Style = { color: [0.5, 0.52, 0.56, 0.4], width: 1 };
const GRID_TENTH: Style = { color: [0.5, 0.52, 0.56, 0.8], width: 1 };
const WHITE_LIGHT: Style = { color: [0.95, 0.68, 0.05], width: 2 };
const ORIGIN = [0, 0, 0];

/** Half the shorter side of what a camera sees at the distance of its target. */
function halfView({ projection, eye, target }: Camera): number {
  const zoom = Math.max(Math.abs(projection[0]), Math.abs(projection[5]));
  return (projection[11] ? distance(eye, target) : 1) / zoom;
}

/** Their length follows the picture, so that the tips stay in it. */
export function drawAxes(pen: Pen, frame: Frame, zAxis: number): void {
  const marks = new PageMarks(pen, frame);
  AXIS_STYLES.forEach((style, axis) => {
    const way = ORIGIN.map((_, k) => (k !== axis ? 0 : axis === 2 ? zAxis : 1));
    const tip = marks.lastInside(ORIGIN, addScaled(ORIGIN, way, halfView(frame.camera) * 0.85));
    pen.arrow(ORIGIN, tip, Math.min(0.5, (13 * marks.pixelAt(tip)) / Math.abs(tip[axis])), style);
    marks.name('xyz'[axis], ORIGIN, tip, style);
  });
}

/** The plane through the origin that lies across `up`, under the target, in squares whose side is a power of ten. */
export function drawGrid(pen: Pen, frame: Frame): void {
  const { camera, viewNode, scene } = frame;
  const [vertical] = upAxis(isSet(viewNode, 'up') ? viewNode : scene.root!);
  const [first, second] = [0, 1, 2].filter((axis) => axis !== vertical);
  const half = halfView(camera);
  const side = 10 ** Math.floor(Math.log10(half / 1.6));
  const count = Math.max(4, Math.ceil((half * 1.2) / side));
  const [x, z] = [first, second].map((axis) => Math.round(camera.target[axis] / side));
  const at = (across: number, along: number): number[] =>
    Object.assign([0, 0, 0], { [first]: across * side, [second]: along * side });
  for (let k = -count; k <= count && side > 0; k++) {
    pen.line([at(x + k, z - count), at(x + k, z + count)], (x + k) % 10 ? GRID : GRID_TENTH);
    pen.line([at(x - count, z + k), at(x + count, z + k)], (z + k) % 10 ? GRID : GRID_TENTH);
  }
}

/** A light's own hue, unless that is too pale for a white page. */
function styleOf({ node, instance }: Light): Style {
  const color = node && numbers(node, 'color', instance).slice(0, 3);
  return color && Math.max(...color) - Math.min(...color) > 0.3 ? { color, width: 2 } : WHITE_LIGHT;
}

function targetOf({ node, instance = 0 }: Light, camera: Camera): number[] {
  const target = node ? numbers(node, 'target', instance) : camera.target;
  return node?.parent
    ? transformPoint(worldMatrix(node.parent, outerInstance(node, instance)), target)
    : target;
}

function drawSun(pen: Pen, marks: PageMarks, position: number[], style: Style): void {
  marks.ring(position, 5, style);
  for (let k = 0; k < 8; k++) {
    const [x, y] = [Math.cos((k * Math.PI) / 4), Math.sin((k * Math.PI) / 4)];
    pen.line(
      [9, 13].map((radius) => marks.beside(position, x * radius, y * radius)),
      style,
    );
  }
}

/** A sun for a lamp, with its cone if it is a spot. Light with no place is parallel arrows, brought into the picture. */
export function drawLights(pen: Pen, frame: Frame, camera: Camera): void {
  const marks = new PageMarks(pen, frame);
  for (const light of frame.lights) {
    const { type, position, direction } = light;
    // The default lamp stands where the reader does.
    if (type === 'ambient' || (type === 'point' && !hasOwnLights(frame.scene))) continue;
    const style = styleOf(light);
    if (type === 'point' || type === 'spot') drawSun(pen, marks, position, style);
    if (type === 'point' || !dot(direction, direction)) continue;
    const target = targetOf(light, camera);
    const [right, up] = cameraAxes(direction, [0, 1, 0], false);
    const circle = (centre: number[], radius: number, count: number): number[][] =>
      [...Array(count + 1).keys()].map((k) => {
        const angle = (2 * Math.PI * k) / count;
        return addScaled(addScaled(centre, right, radius * Math.cos(angle)), up, radius * Math.sin(angle));
      });
    if (type === 'spot') {
      const reach = Math.min(distance(position, target), light.range ?? Infinity);
      const [cos] = light.cone!;
      const rim = circle(addScaled(position, direction, -reach * cos), reach * Math.sqrt(1 - cos * cos), 48);
      const thin = { ...style, width: 1.25 };
      pen.line(rim, thin);
      for (let k = 0; k < 48; k += 12) pen.line([position, rim[k]], thin);
    } else {
      const half = halfView(camera);
      const start = marks.lastInside(target, addScaled(target, direction, half * 1.1));
      for (const tail of circle(start, half * 0.06, 3).slice(1))
        pen.arrow(tail, addScaled(tail, direction, -half * 0.26), 0.28, style);
    }
  }
}
