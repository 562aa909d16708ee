import { readPixels } from '../../support/index.js';
import { product, scale, translate } from './algebra.js';
import { render } from './render.js';
import { readScene } from './scene.js';

/** Of 255. It covers rounding, and the eight bits with which a GPU weighs texels. */
const TOLERANCE = 3;
/**
 * A GPU only estimates the mipmap level, and rounds the corners of triangles to a grid. A textured pixel may lie
 * anywhere among the results of these errors: [levels, pixels right, pixels down].
 */
const SLIPS = [0, -0.15, 0.15];
const SAMPLING_ERRORS = [0, -0.4, 0.4].flatMap((bias) =>
  SLIPS.flatMap((x) => SLIPS.map((y) => [bias, x, y])),
);

const FEW = 3;

const isAmong = (actual, allowed) =>
  actual.every(
    (value, channel) =>
      allowed.some((color) => value >= color[channel] - TOLERANCE) &&
      allowed.some((color) => value <= color[channel] + TOLERANCE),
  );

/** Whether a close-up of one pixel shows an edge, which can run between the centres of it and its neighbours. */
function holdsSliver(scene, index, width, height) {
  const [x, y] = [(index % width) + 0.5, Math.floor(index / width) + 0.5];
  const zoom = product(
    scale(width / 1.25, height / 1.25, 1),
    translate(1 - (2 * x) / width, (2 * y) / height - 1, 0),
  );
  const camera = { ...scene.camera, toClip: product(zoom, scene.camera.toClip) };
  return new Set(render({ ...scene, camera }, 20, 20).map(({ faces }) => faces)).size > 1;
}

/**
 * Compares what `drawn` shows with the reference picture of `markup`; both are <gl-scene> elements. Pixels at
 * the edge of a face are left out, since antialiasing there is the GPU's choice.
 * Returns how many pixels of meshes were `compared`, how many pixels are `wrong`, and an `example`.
 */
export async function compare(drawn, markup, light) {
  const { width, height, data } = readPixels(drawn);
  const scene = await readScene(markup, width / height);
  const pixels = render(scene, width, height, light);
  const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  const result = { compared: 0, wrong: 0, example: '' };

  for (const [index, { faces, color }] of pixels.entries()) {
    if (around.some((step) => pixels[index + step]?.faces !== faces)) continue;
    if (faces) result.compared++;
    const actual = [...data.subarray(4 * index, 4 * index + 3)];
    const bytes = (error) => color(error).map((value) => Math.round(255 * value));
    const exact = bytes(SAMPLING_ERRORS[0]);
    if (isAmong(actual, [exact]) || isAmong(actual, SAMPLING_ERRORS.map(bytes))) continue;
    // A picture that is wrong all over needs no close-ups.
    if (result.wrong < FEW && holdsSliver(scene, index, width, height)) continue;
    result.wrong++;
    result.example ||= `pixel ${index % width} ${Math.floor(index / width)} is ${actual}, not ${exact}`;
  }
  return result;
}
