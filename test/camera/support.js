import { countPixels, gesturesTaken, mount, readPixels } from '../support/index.js';
import { glb, list, simple, urlOf } from '../models/build.js';

export const [WIDTH, HEIGHT] = [160, 120];

export const still = (content, attributes = '') =>
  mount(
    `<gl-scene width="${WIDTH}" height="${HEIGHT}" resolution="1" paused ${attributes}>${content}</gl-scene>`,
  );

export const RED = 'color="red" shading="unlit"';

/** A scene's eye and target, in one list. */
export const place = ({ camera }) => [...camera.eye, ...camera.target];

export const isRed = ([red, green, , alpha]) => alpha > 127 && red > 200 && green < 60;

/** The share of the picture that is red. */
export const redShare = (scene) => countPixels(readPixels(scene), isRed) / WIDTH / HEIGHT;

export const touchesEdge = (scene) =>
  countPixels(scene, (pixel, x, y) => pixel[3] && (!x || !y || x === WIDTH - 1 || y === HEIGHT - 1)) > 0;

export async function seek(scene, time) {
  scene.time = time;
  await scene.ready;
}

/** The URL of a red, one-sided model with these vertices. */
export const modelOf = (positions, indices, mode = 4) =>
  urlOf(
    glb(
      simple({
        meshes: [
          {
            primitives: [
              {
                attributes: { POSITION: list(3, positions) },
                indices: indices && list(1, new Uint32Array(indices)),
                mode,
                material: 0,
              },
            ],
          },
        ],
      }),
    ),
  );

/** The unit square in `cells` × `cells`, facing +z. `place` moves each of its points. */
export function sheet(cells, place = (x, y) => [x, y, 0]) {
  const [positions, indices] = [[], []];
  for (let row = 0; row <= cells; row++)
    for (let column = 0; column <= cells; column++) {
      const a = row * (cells + 1) + column;
      positions.push(...place(column / cells - 0.5, row / cells - 0.5));
      if (row < cells && column < cells)
        indices.push(a, a + 1, a + cells + 2, a, a + cells + 2, a + cells + 1);
    }
  return [positions, indices];
}

/** Presses a key on a scene's canvas, so many times. */
export async function key(scene, name, times = 1, shiftKey = false) {
  const canvas = scene.shadowRoot.querySelector('canvas');
  while (times--) canvas.dispatchEvent(new KeyboardEvent('keydown', { key: name, shiftKey }));
  await gesturesTaken();
}

export const panAway = (scene) => key(scene, 'ArrowLeft', 60, true);
