import fc from 'fast-check';
import { expect, expectColor, expectSamePixels, mount } from '../support/index.js';
import { at, expectClose, front, NOTHING, RED } from './stage.js';

/** Two triangles that make a square of side 0.4 about x. */
const square = (x, z = 0) =>
  new Float32Array(
    [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1].flatMap((part, k) => (k % 2 ? [part / 5, z] : [x + part / 5])),
  );
const red = (more = '') =>
  `<gl-mesh shading="unlit" color="red" vertices="${square(0).join(' ')}" ${more}></gl-mesh>`;

describe('vertices that change', () => {
  it('are drawn and picked where they are now', async () => {
    const scene = await front(red());
    for (const x of [-0.6, 0.6, 0]) {
      scene.firstChild.vertices = square(x, x);
      await scene.ready;
      for (const place of [-0.6, 0, 0.6]) expectColor(at(scene, place, 0.1), place === x ? RED : NOTHING);
      expectClose((await scene.pick(50.5 + x * 50, 45.5)).point, [x, 0.1, x], 1e-5);
    }
  });

  it('are taken as they were when set', async () => {
    const scene = await front(red());
    (scene.firstChild.vertices = square(0.6)).fill(0);
    await scene.ready;
    expectColor(at(scene, 0.6, 0.1), RED);
  });

  it('leave alone a mesh that had the same ones, or takes the old ones later', async () => {
    const scene = await front(red() + red('position="0 .6 0"'));
    for (const x of [0.3, -0.3, 0.6]) {
      scene.firstChild.vertices = square(x);
      await scene.ready;
    }
    scene.insertAdjacentHTML('beforeend', red('position="0 -.6 0"'));
    scene.lastChild.vertices = square(0.3);
    await scene.ready;
    for (const [x, y] of [
      [0.6, 0.1],
      [0, 0.7],
      [0.3, -0.7],
    ])
      expectColor(at(scene, x, y), RED);
    for (const [x, y] of [
      [0, 0.1],
      [0.6, 0.7],
      [0.6, -0.7],
    ])
      expectColor(at(scene, x, y), NOTHING);
  });

  it('still draw in one call where many tags change alike', async () => {
    const scene = await front(red().repeat(3));
    for (const x of [0.3, 0.6]) {
      for (const mesh of scene.children) mesh.vertices = square(x);
      await scene.ready;
      expect(scene.stats.drawCalls).to.equal(1);
    }
  });

  it('give the picture of a new scene with the same markup, after any changes', async () => {
    const numbers = (length, min) =>
      fc
        .array(fc.integer({ min, max: 10 }), { minLength: length, maxLength: length })
        .map((list) => list.map((part) => part / 10).join(' '));
    const change = fc.oneof(
      { weight: 4, arbitrary: fc.tuple(fc.constant('vertices'), numbers(18, -10)) },
      fc.tuple(fc.constant('colors'), fc.oneof(numbers(18, 0), numbers(24, 0), fc.constant(null))),
      fc.tuple(fc.constant('normals'), fc.oneof(numbers(18, 1), fc.constant(null))),
      fc.tuple(fc.constant('indices'), fc.constantFrom('0 1 2 2 1 3', '5 4 3 0 1 4', null)),
      fc.tuple(fc.constant('mode'), fc.constantFrom('triangles', 'lines', 'triangle-fan')),
      fc.tuple(fc.constant('show'), fc.constantFrom('wireframe', null)),
    );
    const property = fc.asyncProperty(fc.array(change, { minLength: 8 }), async (changes) => {
      const scene = await mount(
        `<gl-scene width="64" height="48" eye="0 1 4"><gl-mesh vertices="${square(0).join(' ')}"></gl-mesh></gl-scene>`,
      );
      for (const [name, value] of changes) {
        if (value) scene.firstChild.setAttribute(name, value);
        else scene.firstChild.removeAttribute(name);
        await scene.ready;
      }
      const fresh = await mount(scene.outerHTML);
      expectSamePixels(scene, fresh, { tolerance: 1 });
      for (const each of [scene, fresh]) each.remove();
    });
    await fc.assert(property, { seed: 6, numRuns: 30, includeErrorInReport: true });
  });
});
