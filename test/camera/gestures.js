// Events made by hand, with their times, and what they should come to.
import { expectClose } from '../core/stage.js';
import { gesturesTaken } from '../support/index.js';
import { part } from '../stage/watch.js';
import { HEIGHT, WIDTH } from './support.js';

export const MIDDLE = [WIDTH / 2, HEIGHT / 2];
export const DEGREE = Math.PI / 180;

/** Sends an event to a scene's canvas, at a point of the picture, and at the page's present time. */
export function send(scene, Type, type, [x, y], init) {
  const { left, top } = scene.getBoundingClientRect();
  const place = { clientX: left + x, clientY: top + y };
  const event = new Type(type, { bubbles: true, composed: true, cancelable: true, ...place, ...init });
  part(scene, 'canvas').dispatchEvent(
    Object.defineProperty(event, 'timeStamp', { value: performance.now() }),
  );
}

export const pointer = (scene, type, at, init) =>
  send(scene, PointerEvent, `pointer${type}`, at, {
    pointerType: 'mouse',
    isPrimary: true,
    buttons: 1,
    ...init,
  });

/** A drag in one move, which leaves no inertia. */
export async function stroke(scene, from, to, init) {
  pointer(scene, 'down', from, init);
  pointer(scene, 'move', to, init);
  pointer(scene, 'up', to, init);
  await gesturesTaken();
}

/** A drag that orbits by so many degrees: to the right of the front, and up. */
export const orbit = (scene, turn, tilt = 0) =>
  stroke(scene, [0, 0], [(-turn * HEIGHT) / 180, (tilt * HEIGHT) / 180]);

/** Turns the wheel by so many notches, outward, with Ctrl. Each is a factor of e^0.15. */
export async function zoom(scene, notches, at = MIDDLE) {
  for (let left = Math.abs(notches); left--;)
    send(scene, WheelEvent, 'wheel', at, { ctrlKey: true, deltaY: Math.sign(notches) * 100 });
  await gesturesTaken();
}

export async function doubleClick(scene, at) {
  send(scene, MouseEvent, 'dblclick', at);
  await gesturesTaken();
}

/** Where a world point is in the picture, in CSS pixels. */
export function project({ matrices, clientWidth, clientHeight }, point) {
  const apply = (matrix, vector) =>
    [0, 1, 2, 3].map((row) => vector.reduce((sum, value, k) => sum + value * matrix[k * 4 + row], 0));
  const [x, y, , w] = apply(matrices.projection, apply(matrices.view, [...point, 1]));
  return [((1 + x / w) * clientWidth) / 2, ((1 - y / w) * clientHeight) / 2];
}

/** The eye as seen from the target, where y is up: degrees to the right of +z, degrees up, and the distance. */
export function bearing({ camera: { eye, target } }) {
  const [x, y, z] = eye.map((part, k) => part - target[k]);
  return [Math.atan2(x, z) / DEGREE, Math.atan2(y, Math.hypot(x, z)) / DEGREE, Math.hypot(x, y, z)];
}

export const fovOf = ({ matrices }) => (2 * Math.atan(1 / matrices.projection[5])) / DEGREE;

/** Compares as many numbers as are expected. */
export const expectNear = (found, expected, tolerance) =>
  expectClose(found.slice(0, expected.length), expected, tolerance);

/** Runs `body` for a reader whose system asks for less motion. */
export async function withReducedMotion(body) {
  const { matchMedia } = window;
  window.matchMedia = (query) => matchMedia(/reduced-motion/.test(query) ? 'all' : query);
  try {
    await body();
  } finally {
    window.matchMedia = matchMedia;
  }
}
