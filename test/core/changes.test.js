import fc from 'fast-check';
import { expect, expectColor, expectSamePixels, mount } from '../support/index.js';
import { at, BLUE, expectClose, front, GREEN, imageOf, RED } from './stage.js';

// Cameras, lights and uniforms are kept from frame to frame. None may outlive what it was made from.

const set = (selector, name, ...values) =>
  values.map(
    (value) => (scene) => (selector ? scene.querySelector(selector) : scene)?.setAttribute(name, value),
  );
const add = (html) => (scene) => scene.insertAdjacentHTML('beforeend', html);
const remove = (selector) => (scene) => scene.querySelector(selector)?.remove();

const CHANGES = [
  ...set('', 'eye', '2 3 6', '-1 1 5', '4*sin(t) 1 4*cos(t)'),
  ...set('', 'fov', '30', '40+9*t'),
  ...set('', 'time', '1', '2'),
  ...set('', 'gamma', 'on', 'off'),
  ...set('', 'width', '48', '64'),
  ...set('gl-group', 'rotation', '0 70 0', '0 0 50*t'),
  ...set('gl-light', 'color', '#f80', '1 t/2 0'),
  ...set('gl-light', 'type', 'point', 'directional'),
  ...set('gl-mesh', 'position', '0 0 -9', '0 0 2', 't/2 0 -t'),
  ...set('gl-mesh', 'scale', '.5', '2'),
  ...set('gl-mesh', 'shading', 'flat', 'unlit'),
  (scene) => scene.querySelector('gl-light')?.toggleAttribute('hidden'),
  (scene) => scene.querySelector('gl-group').toggleAttribute('hidden'),
  add('<gl-light position="-3 1 2" color="#08f"></gl-light>'),
  add('<gl-mesh shape="sphere" position="1 0 -20" scale="4"></gl-mesh>'),
  remove('gl-light'),
  remove('[shape=sphere]'),
];

describe('a scene that was changed', () => {
  it('has the picture and the matrices of a new one with the same markup', async () => {
    const property = fc.asyncProperty(
      fc.array(fc.nat(CHANGES.length - 1), { minLength: 6 }),
      async (picks) => {
        const scene = await mount(`<gl-scene width="64" height="48" eye="0 1 5" paused>
        <gl-mesh rotation="20 30*t 0"></gl-mesh><gl-group><gl-light></gl-light></gl-group></gl-scene>`);
        for (const pick of picks) {
          CHANGES[pick](scene);
          await scene.ready;
        }
        const fresh = await mount(scene.outerHTML);
        for (const name of ['view', 'projection'])
          expectClose(scene.matrices[name], fresh.matrices[name], 1e-4);
        expectSamePixels(scene, fresh, { tolerance: 1 });
        for (const each of [scene, fresh]) each.remove();
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 40, includeErrorInReport: true });
  });

  it('moves a sliding texture, and the shadow of its holes', async () => {
    const stripes = imageOf([['red', '#0000']], 8);
    const scene =
      await mount(`<gl-scene width="64" height="48" eye="0 0 5" paused><gl-light shadow></gl-light>
      <gl-mesh shape="plane" scale="2"><gl-texture src="${stripes}" offset="t/2 0"></gl-texture></gl-mesh>
      <gl-mesh shape="plane" scale="9" position="0 0 -2"></gl-mesh></gl-scene>`);
    scene.setAttribute('time', 1);
    await scene.ready;
    expectSamePixels(scene, await mount(scene.outerHTML.replace('t/2 0', '.5 0')));
  });

  it('keeps its camera when a script changes the arrays that it gave out', async () => {
    const scene = await mount('<gl-scene eye="0 1 5"><gl-mesh></gl-mesh></gl-scene>');
    for (const vector of Object.values(scene.camera)) vector.fill(9);
    expect(scene.camera).to.eql({ eye: [0, 1, 5], target: [0, 0, 0], up: [0, 1, 0] });
  });
});

describe('a large batch of equal colours', () => {
  const tile = (x) =>
    `<gl-mesh shape="plane" segments="64" position="${x} 0 0" scale=".4" shading="unlit" color="red"></gl-mesh>`;
  const PLACES = [-0.6, 0, 0.6];
  const expectTiles = (scene, colors) => PLACES.forEach((x, k) => expectColor(at(scene, x, 0), colors[k]));

  for (const index of [0, 1, 2])
    for (const [name, value, expected] of [
      ['color', 'blue', BLUE],
      ['emissive', 'lime', [255, 255, 0, 255]],
    ])
      it(`shows a new ${name} on mesh ${index} alone`, async () => {
        const scene = await front(PLACES.map(tile).join(''));

        scene.children[index][name] = value;
        await scene.ready;
        expectTiles(scene, [RED, RED, RED].with(index, expected));
      });

  it('follows a formula that all its copies share, and takes in a mesh of another colour', async () => {
    const scene = await front(tile('(i-1)*.6').replace('color="red"', 'count="3" color="1-t t 0"'), 'paused');
    await Object.assign(scene, { time: 1 }).ready;
    expectTiles(scene, [GREEN, GREEN, GREEN]);
    scene.insertAdjacentHTML('beforeend', tile(0).replace('0 0 0', '0 .6 0'));
    await scene.ready;
    expectTiles(scene, [GREEN, GREEN, GREEN]);
    expectColor(at(scene, 0, 0.6), RED);
  });
});
