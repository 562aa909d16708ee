import fc from 'fast-check';
import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  readPixels,
} from '../support/index.js';
import { apply, fromRows, minus, project, radians } from './maths.js';
import { at, expectClose, front, NOTHING, RED } from './stage.js';

const point = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 3, maxLength: 3 });
const wide = (attributes, content = '<gl-mesh></gl-mesh>') =>
  mount(`<gl-scene width="200" height="100" ${attributes}>${content}</gl-scene>`);

describe('cameras', () => {
  for (const [handedness, determinant] of [
    ['right', 1],
    ['left', -1],
  ])
    it(`looks from any eye at any target, ${handedness}-handed, also along up`, async () => {
      const scene = await wide(`handedness="${handedness}"`, '');
      const property = fc.property(point, point, fc.boolean(), (eye, target, alongUp) => {
        if (alongUp) target = [eye[0], target[1], eye[2]];
        const away = Math.hypot(...minus(eye, target));
        fc.pre(away > 0);
        const { view: v } = Object.assign(scene, { eye, target }).matrices;
        expectClose(apply(v, [...eye, 1]), [0, 0, 0, 1]);
        expectClose(apply(v, [...target, 1]), [0, 0, -away, 1]);
        expect(v[4], 'up leans to neither side').to.be.closeTo(0, 1e-9);
        expect(v[5]).to.be.at.least(-1e-9);
        const volume =
          v[0] * (v[5] * v[10] - v[6] * v[9]) -
          v[4] * (v[1] * v[10] - v[2] * v[9]) +
          v[8] * (v[1] * v[6] - v[2] * v[5]);
        expect(volume).to.be.closeTo(determinant, 1e-9);
      });
      fc.assert(property, { seed: 3, numRuns: 150 });
    });

  it('has the textbook perspective matrix', async () => {
    const f = 1 / Math.tan(radians(15));
    const { projection } = (await wide('eye="0 0 5" fov="30" near="1" far="100"')).matrices;
    expectClose(
      projection,
      fromRows([f / 2, 0, 0, 0], [0, f, 0, 0], [0, 0, -101 / 99, -200 / 99], [0, 0, -1, 0]),
    );
  });

  it('maps an off-centre frustum to the cube, whatever the aspect ratio', async () => {
    const { matrices } = await wide('eye="0 0 5" frustum="-1 3 -2 1" near="2" far="10"');
    expectClose(project(matrices, [-1, -2, 3]), [-1, -1, -1]);
    expectClose(project(matrices, [15, 5, -5]), [1, 1, 1]);
  });

  it('allows an orthographic near plane behind the eye', async () => {
    const scene = await front(
      '<gl-mesh position="0 0 6" shading="unlit" color="red"></gl-mesh>',
      'near="-2" far="2"',
    );
    expectColor(at(scene, 0, 0), RED);
    scene.near = 0;
    await scene.ready;
    expectColor(at(scene, 0, 0), NOTHING);
    expectProblem(scene, 'nothing-in-view');
  });

  it('gives one picture from look-at, look-to and own matrices', async () => {
    // The default lamp goes by the distance to the target, which only the first of them names.
    const lit = (camera) =>
      mount(
        `<gl-scene width="200" height="100" resolution="1" ${camera}><gl-light></gl-light><gl-mesh></gl-mesh></gl-scene>`,
      );
    const lookAt = await lit('eye="2 3 4" target="0 .2 0" near="1" far="9"');
    const { view, projection } = lookAt.matrices;
    expectSamePixels(await lit('eye="2 3 4" direction="-2 -2.8 -4" near="1" far="9"'), lookAt, {
      tolerance: 1,
    });
    expectSamePixels(
      await lit(`view-matrix="${view.join(' ')}" projection-matrix="${projection.join(' ')}"`),
      lookAt,
      { tolerance: 1 },
    );
  });

  it('shows a shape to a left-handed camera as to a right-handed one', async () => {
    const cube = '<gl-mesh><gl-texture pattern="uv"></gl-texture></gl-mesh>';
    expectSamePixels(await wide('handedness="left" eye="1 1 -2"', cube), await wide('eye="1 1 2"', cube), {
      tolerance: 1,
    });
  });

  for (const wrong of [
    'fov="0"',
    'near="0"',
    'near="5" far="2"',
    'eye="0 0 0"',
    'direction="0 0 0"',
    'frustum="1 1 0 2"',
    `view-matrix="${'0 '.repeat(16)}"`,
  ])
    it(`explains ${wrong}, and still draws`, async () => {
      const scene = await wide(wrong);
      expectProblem(scene, 'bad-camera');
      expect(countPixels(scene)).to.be.above(500);
    });
});

describe('automatic framing', () => {
  function expectFramed(scene) {
    const image = readPixels(scene);
    const onEdge = (pixel, x, y) => pixel[3] && (!x || !y || x === image.width - 1 || y === image.height - 1);
    expect(countPixels(image, onEdge), 'pixels on the edge').to.equal(0);
    return countPixels(image) / image.width / image.height;
  }

  for (const projection of ['perspective', 'orthographic'])
    for (const [scale, position] of [
      [1, '0 0 0'],
      [0.001, '40 -3 7'],
      [1000, '9000 0 -20000'],
    ])
      it(`frames a cube of ${scale} at ${position}, ${projection}`, async () => {
        const mesh = `<gl-mesh scale="${scale}" position="${position}"></gl-mesh>`;
        expect(expectFramed(await wide(`projection="${projection}"`, mesh))).to.be.above(0.15);
        expect(
          expectFramed(await mount(`<gl-scene width="60" height="200" projection="${projection}">${mesh}`)),
        ).to.be.above(0.1);
      });

  for (const moving of [
    '<gl-mesh position="4*sin(t) 2*cos(t/3) 0">',
    '<gl-group rotation="0 0 10*t"><gl-mesh position="5 0 0">',
    '<gl-mesh scale="4 .5 .5" rotation="0 0 30*t">',
  ])
    it(`leaves room for ${moving}, and holds still`, async () => {
      const scene = await wide('paused', moving);
      const { camera } = scene;
      for (let time = 0; time < 36; time += 2.3) {
        scene.time = time;
        await scene.ready;
        expect(expectFramed(scene)).to.be.above(0);
        expect(scene.camera).to.eql(camera);
      }
    });

  it('frames again for a new tag, and not for a changed position', async () => {
    const scene = await wide('');
    const { camera } = scene;
    scene.firstChild.position = [0.2, 0, 0];
    expect(scene.camera).to.eql(camera);
    scene.insertAdjacentHTML('beforeend', '<gl-mesh position="10.2 0 0"></gl-mesh>');
    expectClose(scene.camera.target, [5.2, 0, 0], 1e-5);
  });
});
