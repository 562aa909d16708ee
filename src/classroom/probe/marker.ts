import { distance } from 'gl-matrix/esm/vec3.js';
import { tagOf } from '../../elements/element.js';
import { transformPoint } from '../../math/matrices.js';
import { addScaled } from '../../math/vectors.js';
import type { Frame, RenderView } from '../../render/frame.js';
import type { ShaderChunk } from '../../render/shader-chunk.js';
import type { Overlay } from '../../render/slots.js';
import type { SceneNode } from '../../scene/node.js';
import { PageMarks } from '../../sketch/page-marks.js';
import { Pen, type Style } from '../../sketch/pen.js';
import { sketchFor, type Sketch } from '../../sketch/sketch.js';
import { roomyCamera, stagings } from '../../sketch/staging.js';
import type { Lighting } from './lighting.js';

/** In CSS pixels. */
const RING_RADIUS = 6;
const VECTOR_LENGTH = 90;

export const VECTOR_COLORS = new Map([
  ['n', [1, 0.36, 0.66]],
  ['l', [1, 0.72, 0.1]],
  ['v', [0.25, 0.75, 1]],
  ['h', [0.3, 0.85, 0.42]],
  ['r', [0.3, 0.85, 0.42]],
]);
const VECTORS = new Map(
  [...VECTOR_COLORS].map(([name, color]) => [name, { color, width: 2.25, onTop: true }]),
);
/** Marks lie on a surface of any colour, so each has a dark rim. */
const RIM: Style = { color: [0.07, 0.08, 0.1], width: 4.25, onTop: true };
/** A style of its own, since it is drawn after the vectors. */
const RING_RIM: Style = { ...RIM };
const RING: Style = { color: [1, 1, 1], width: 2, onTop: true };

/** By the node of each probe that has a mesh: what it measures now. */
export const markers = new Map<SceneNode, () => { world: number[]; lighting?: Lighting | false }>();

const sketches = new WeakMap<SceneNode, Sketch>();

const probesIn = ({ scene }: RenderView): SceneNode[] =>
  [...markers.keys()].filter((probe) => probe.scene === scene && !tagOf(probe)!.hidden);

/** Keeps marks off the pixel that is probed and off its neighbours, whose colours are read. */
function sparePixel({ camera, width, height, pixelRatio }: Frame, point: number[]): ShaderChunk {
  const [x, y] = transformPoint(camera.viewProjection, point);
  const hole = [((1 + x) * width) / 2, ((1 + y) * height) / 2, Math.max(2.2, 3.5 * pixelRatio)];
  return {
    fragmentHead: 'uniform vec3 uHole;',
    output: /* glsl */ `if (distance(gl_FragCoord.xy, uHole.xy) < uHole.z) discard;`,
    bindPass: (program) => program.set('uHole', hole),
  };
}

function drawMarker(frame: Frame, probe: SceneNode): void {
  const { world, lighting } = markers.get(probe)!();
  const pen = new Pen();
  const marks = new PageMarks(pen, frame);
  const vectors = lighting ? [...lighting.vectors] : [];
  // All are unit vectors, so if one must be shorter to stay in the picture, all are.
  const full = VECTOR_LENGTH * marks.pixelAt(world);
  const room = vectors.map(([, vector]) =>
    distance(world, marks.lastInside(world, addScaled(world, vector, full))),
  );
  const length = Math.max(full * 0.4, Math.min(...room));
  for (const rim of [RIM, undefined])
    for (const [name, vector] of vectors) {
      const style = rim ?? VECTORS.get(name)!;
      const tip = addScaled(world, vector, length);
      marks.arrow(world, tip, style);
      marks.name(name, world, tip, style);
    }
  marks.ring(world, RING_RADIUS, RING_RIM);
  marks.ring(world, RING_RADIUS, RING);
  const morph = stagings.get(frame.viewNode)?.chunks ?? [];
  sketchFor(sketches, probe).draw(frame, pen, [...morph, sparePixel(frame, world)]);
}

export const markerOverlay: Overlay = {
  cameraFor: (view) => (probesIn(view).length ? roomyCamera(view) : undefined),
  draw: (frame) => probesIn(frame).forEach((probe) => drawMarker(frame, probe)),
};
