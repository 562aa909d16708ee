import { expect } from '../support/index.js';
import {
  bearing,
  DEGREE,
  doubleClick,
  expectNear,
  fovOf,
  MIDDLE,
  project,
  stroke,
  zoom,
} from './gestures.js';
import { HEIGHT, key, place, still } from './support.js';

const panorama = (attributes = '') => still('', `controls="look" skybox="sky" ${attributes}`);
/** The point at a depth of 1 that a camera which looks along -z has at a pixel. */
const seenAt = ([x, y]) =>
  [x - MIDDLE[0], MIDDLE[1] - y].map((way) => (way * 2 * Math.tan(22.5 * DEGREE)) / HEIGHT);

describe('controls="look"', () => {
  for (const [attributes, expected] of [
    ['', [0, 0, 0, 0, 0, -1]],
    ['eye="0 1.6 0"', [0, 1.6, 0, 0, 1.6, -1]],
    ['direction="1 0 0"', [0, 0, 0, 1, 0, 0]],
    ['target="3 1 0"', [0, 0, 0, 3, 1, 0]],
    ['eye="0 1 4"', [0, 1, 4, 0, 0, 0]],
    ['handedness="left"', [0, 0, 0, 0, 0, 1]],
    ['up="0 0 1"', [0, 0, 0, 0, 1, 0]],
  ])
    it(`opens at ${expected} with ${attributes}`, async () => {
      expectNear(place(await panorama(attributes)), expected);
    });

  for (const [hand, ahead] of [
    ['right', -1],
    ['left', 1],
  ])
    it(`keeps the surroundings under the pointer, and the eye in its place: ${hand}-handed`, async () => {
      const scene = await panorama(`handedness="${hand}"`);
      for (const [from, to, init] of [
        [
          [30, 60],
          [140, 60],
        ],
        [[80, 100], [80, 30], { shiftKey: true }],
      ]) {
        await stroke(scene, from, to, init);
        expectNear(
          [...project(scene, [...seenAt(from), ahead]), ...scene.camera.eye],
          [...to, 0, 0, 0],
          1e-4,
        );
        await doubleClick(scene, MIDDLE);
      }
    });

  it('zooms by its lens toward the pointer, from 10 to 100 degrees', async () => {
    const scene = await panorama();
    await zoom(scene, -4, [130, 60]);
    expect(Math.tan((fovOf(scene) * DEGREE) / 2)).to.be.closeTo(
      Math.tan(22.5 * DEGREE) * Math.exp(-0.6),
      1e-9,
    );
    expectNear(project(scene, [...seenAt([130, 60]), -1]), [130, 60], 1e-4);
    await zoom(scene, -50);
    expectNear([fovOf(scene), ...scene.camera.eye], [10, 0, 0, 0]);
    await zoom(scene, 50);
    expectNear([fovOf(scene)], [100]);
    await key(scene, 'Home');
    expectNear([fovOf(scene)], [45]);
  });

  it('looks where the arrows point, as far as its ranges go', async () => {
    const scene = await panorama('turn-range="-10 40" tilt-range="-5 20"');
    await key(scene, 'ArrowRight', 30);
    await key(scene, 'ArrowUp', 30);
    expectNear(bearing(scene), [-40, -20]);
    expect(scene.camera.target.map(Math.sign)).to.eql([1, 1, -1]);
  });

  it('is shown by a view of its scene', async () => {
    const scene = await still('<gl-view width="40" height="30"></gl-view>', 'controls="look" skybox="sky"');
    await key(scene, 'ArrowRight', 3);
    await scene.firstChild.ready;
    expectNear(place(scene.firstChild), place(scene));
  });
});
