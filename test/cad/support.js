import { mount, pixelAt, readPixels } from '../support/index.js';
import { urlOf } from '../models/build.js';

/** 100 pixels square, 25 to the unit, seen along z with the origin in the middle. */
export const FRONT =
  'width="100" height="100" paused eye="0 0 5" projection="orthographic" frustum="-2 2 -2 2"';

export const [RED, LIME, BLUE, NOTHING] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

export const unlit = (color = 'red') => `shading="unlit" color="${color}"`;

export const front = (content, attributes = '') =>
  mount(`<gl-scene ${attributes} ${FRONT}>${content}</gl-scene>`);

export const at = (scene, x, y) => pixelAt(scene, 50 + 25 * x, 50 - 25 * y);

export const pickAt = (scene, x, y) => scene.pick(50 + 25 * x, 50 - 25 * y);

/** The area that is drawn, in square units. */
export const areaOf = (scene) =>
  readPixels(scene).data.reduce((sum, part, k) => sum + (k % 4 === 3 ? part : 0), 0) / 255 / 625;

/** Twelve triangles, each a list of nine numbers, that run counter-clockwise round the outside of a box. */
export function box(min, max) {
  return [0, 1, 2].flatMap((axis) =>
    [0, 1].flatMap((side) => {
      const corner = ([u, v]) => [0, 1, 2].map((k) => ([side, u, v][(k - axis + 3) % 3] ? max : min)[k]);
      // prettier-ignore
      const [a, b, c, d] = [[0, 0], [side, 1 - side], [1, 1], [1 - side, side]].map(corner);
      return [[a, b, c].flat(), [a, c, d].flat()];
    }),
  );
}

export const cube = (half) => box([-half, -half, -half], [half, half, half]);

export const flipped = (triangle) => [...triangle.slice(0, 3), ...triangle.slice(6), ...triangle.slice(3, 6)];

export function stlUrl(triangles) {
  const bytes = new Uint8Array(84 + 50 * triangles.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(80, triangles.length, true);
  triangles.forEach((triangle, k) =>
    triangle.forEach((part, j) => view.setFloat32(96 + 50 * k + 4 * j, part, true)),
  );
  return urlOf(bytes);
}

export async function change(scene, element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
  await scene.ready;
}
