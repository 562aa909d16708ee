import { clipping } from '../clipping/index.js';
import type { GlElement } from '../elements/element.js';
import type { Subjects } from '../elements/slots.js';
import type { GlAxes } from '../elements/tags/axes.js';
import type { Frame, RenderView } from '../render/frame.js';
import { SortBuffer } from '../render/sort-buffer.js';
import { axesOf } from '../scene/axes-node.js';
import { memo } from '../scene/memo.js';
import type { TransformNode, ViewNode } from '../scene/nodes.js';
import { worldMatrix } from '../scene/transform.js';
import type { Pen } from '../sketch/pen.js';
import { sketchFor, type Sketch } from '../sketch/sketch.js';
import { isInside } from './clip.js';
import { cornersIn, lensFor, makeRoom } from './framing.js';
import { drawLines } from './lines.js';
import { adopt } from './members.js';
import { Plot, plotsIn } from './plot.js';
import { layerOf } from './text-layer.js';
import { inputsOf, PlotView } from './view.js';

const sketches = new WeakMap<Plot, WeakMap<ViewNode, Sketch>>();
/** The scene's see-through meshes are waiting in the shared one. */
const sortBuffer = new SortBuffer();
const knownPens = memo<Pen>();

function sketchesFor(view: RenderView): [Sketch, Pen][] {
  const { scene, viewNode } = view;
  const { camera, width, height, pixelRatio } = view.layout ?? view;
  const size = [width / pixelRatio, height / pixelRatio];
  return plotsIn(scene).map((plot) => {
    layerOf(viewNode);
    if (!sketches.has(plot)) sketches.set(plot, new WeakMap());
    const sketch = sketchFor(sketches.get(plot)!, viewNode);
    const pen = knownPens(sketch, inputsOf(plot, camera.viewProjection, size), () => {
      const { sight, rulers, isBox } = new PlotView(plot, camera.viewProjection, size);
      return drawLines(sight, rulers, isBox);
    });
    return [sketch, pen];
  });
}

function draw(frame: Frame): void {
  for (const [sketch, pen] of sketchesFor(frame)) sketch.draw({ ...frame, sortBuffer }, pen);
}

function cutsOff(node: TransformNode, point?: number[]): boolean {
  const axes = axesOf(node);
  return !!axes && !isInside(axes, point ?? worldMatrix(node).subarray(12, 15));
}

export default {
  attach: (tag: GlElement) => void new Plot(tag as GlAxes),
  adopt,
  cutsOff,
  cornersIn,
  lensFor,
  makeRoom,
  ...clipping,
  draw,
  marksFor: (view) => sketchesFor(view).map(([sketch, pen]) => sketch.sceneOf(pen)),
} satisfies Subjects['axes'];
