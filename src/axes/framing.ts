import { dot } from 'gl-matrix/esm/vec3.js';
import { product, projectionOf, transformPoint, type Matrix } from '../math/matrices.js';
import { addScaled, clamp } from '../math/vectors.js';
import { viewMatrix } from '../scene/camera.js';
import type { Framing, Lens } from '../scene/framing.js';
import { numbers } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';
import { CORNERS, cubeOf, orientationOf } from './cube.js';
import { layOutLegend } from './legend.js';
import { halfBoxOf, type Font } from './lettering.js';
import { plotsIn, type Plot } from './plot.js';
import { layerOf } from './text-layer.js';
import { PlotView } from './view.js';

/** As in a textbook: x comes toward the reader's left and y runs to the right, in a mild perspective. */
const DIRECTION = [-1, -0.62, -0.52];
const FOV = 22;
/** Room around it all, as a share of the picture's shorter side. The cube is taller from other angles. */
const PADDING = { still: 0.03, orbiting: 0.06 };
const ROUNDS = 10;
/** In a tiny picture the text gives way, before the camera is this many times as far as the cube alone needs. */
const MAX_RETREAT = 1.8;

/** What an automatic camera takes in place of its own defaults, in a scene with axes. */
export const lensFor = (scene: Scene): { direction: number[]; fov: number } | undefined =>
  plotsIn(scene).length
    ? { direction: transformPoint(orientationOf(scene), DIRECTION), fov: FOV }
    : undefined;

/** The corners of all cubes, in world space. */
export const cornersIn = (scene: Scene): number[][] =>
  plotsIn(scene).flatMap(({ node }) => CORNERS.map((corner) => transformPoint(cubeOf(node).toWorld, corner)));

function viewProjectionOf(
  scene: Scene,
  { axes, tangents, orthographic }: Lens,
  { target, distance }: Framing,
): Matrix {
  const view = viewMatrix(
    { eye: addScaled(target, axes[2], distance), target, up: axes[1] },
    scene.leftHanded,
  );
  const [x, y] = tangents.map((tangent) => tangent * distance);
  return product(projectionOf([-x, x, -y, y], distance, 2 * distance, !orthographic), view);
}

/** The least and the greatest x, then y, of the cubes and their text in a picture. */
function spansOf(plots: Plot[], viewProjection: Matrix, size: number[], font: Font): number[][] {
  const points = plots.flatMap((plot) => {
    const view = new PlotView(plot, viewProjection, size);
    const captions = view
      .inscriptions(font)
      .flatMap(({ numbers, title }) => (title ? [...numbers, title] : numbers));
    return [
      ...CORNERS.map((corner) => view.sight.project(corner)),
      ...captions.flatMap((caption) => [-1, 1].map((way) => addScaled(caption.at, halfBoxOf(caption), way))),
    ];
  });
  return [0, 1].map((k) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[k]))));
}

/** Changes a framing so that it holds the numbers, titles and legends. Axes that are all there is fill the picture. */
export function makeRoom(scene: Scene, lens: Lens, framing: Framing, mayAim: boolean): void {
  const plots = plotsIn(scene);
  const height = plots[0]?.driver!.viewport.box.height;
  const font = height ? layerOf(scene.root!)?.font : undefined;
  if (!font) return;
  const size = [(height * lens.tangents[0]) / lens.tangents[1], height];
  const [side, top] = layOutLegend(
    plots.flatMap(({ keys }) => keys),
    font,
    size,
    plots[0].driver!.viewport.barWidth,
  ).room;
  const padding = Math.min(...size) * PADDING[scene.root!.values.controls === 'off' ? 'still' : 'orbiting'];
  const isAll =
    [...scene.batches.values()].every(
      ({ material, ranges: [{ mesh }] }) => material.clip?.cube || mesh.capOf,
    ) && plots.every(({ node }) => !node.timed && !node.parent);
  const up = numbers(scene.root!, 'up');
  const { distance: first } = framing;
  for (let round = 0; round < ROUNDS; round++) {
    const [[left, right], [above, below]] = spansOf(
      plots,
      viewProjectionOf(scene, lens, framing),
      size,
      font,
    );
    const [x, y] = size.map((length) => length / 2);
    const excess = Math.max(
      (x - left) / (x - padding),
      (right - x) / (x - Math.max(padding, side)),
      (y - above) / (y - padding - top),
      (below - y) / (y - padding),
    );
    if (!(excess > 0)) return;
    // The target stays on the upright through the cube's middle, which an orbit turns about.
    const slope = dot(up, lens.axes[1]);
    const sink = (((above + below - top) / 2 - y) / y) * lens.tangents[1] * framing.distance;
    const shifts = isAll && mayAim && round < ROUNDS / 2 && slope > Math.hypot(...up) / 2;
    if (shifts) framing.target = addScaled(framing.target, up, -sink / slope);
    framing.distance = clamp(framing.distance * excess, isAll ? first / 2 : first, first * MAX_RETREAT);
  }
}
