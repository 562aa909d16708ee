import {
  allowProblems,
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  insert,
  mountAll,
  pixelAt,
  ready,
} from '../support/index.js';
import { boxOf, drag, expectNear, FLAT, isBlue, isRed, pixelOf } from './support.js';

const CAMERA = 'eye="0 0 4" fov="90" near="1" far="7"';
const card = (color, attributes = '') =>
  `<gl-mesh shape="plane" shading="unlit" color="${color}" ${attributes}></gl-mesh>`;
const SIDE = FLAT.replace('0 0 5', '5 0 0').replace(' gamma="off"', '');
const FRONT = FLAT.replace(' gamma="off"', '');

async function figure(content, view, camera = CAMERA) {
  const page = await mountAll(
    `<gl-scene id="s" width="200" height="200" paused ${camera}>${content}</gl-scene><gl-view for="s" ${view}></gl-view>`,
  );
  return [...page.children];
}

describe('<gl-view>', () => {
  it('shows what the scene shows, at its size, and follows it', async () => {
    const [scene, view] = await figure(
      '<gl-mesh rotation="20 30 0"></gl-mesh>',
      '',
      `${CAMERA} background="navy"`,
    );
    expectSamePixels(view, scene);
    Object.assign(scene, { fov: 40, background: 'teal', width: 120 });
    await ready();
    expectSamePixels(view, scene);
  });

  for (const attributes of ['', 'show="frustum"'])
    it(`frames the content anew when it turns to another scene ${attributes}`, async () => {
      const scene = (id, scale) =>
        `<gl-scene id="${id}" width="100" height="100"><gl-mesh scale="${scale}"></gl-mesh></gl-scene>`;
      const view = (id) => `<gl-view for="${id}" ${attributes}></gl-view>`;
      const page = await mountAll(scene('a', 1) + scene('b', 20) + scene('c', 20) + view('a') + view('c'));
      const [turned, fresh] = page.querySelectorAll('gl-view');
      turned.for = 'b';
      await ready();
      expectNear(turned.camera.eye, fresh.camera.eye, 1e-6);
    });

  it('finds a scene that is added later, with no `for`', async () => {
    allowProblems('no-target');
    const page = await mountAll('<gl-view></gl-view>');
    page.insertAdjacentHTML('beforeend', `<gl-scene width="60" height="40">${card('red')}</gl-scene>`);
    const [view, scene] = page.children;
    await scene.ready;
    await ready();
    expectSamePixels(view, scene);
  });

  it('has its own camera where it says so', async () => {
    const [, view] = await figure(card('red'), 'eye="0 0 2"');
    expectNear(boxOf(view), [75, 75, 125, 125], 0);
  });

  it('draws the frustum where the camera has it', async () => {
    const [scene, view] = await figure(
      '',
      `${SIDE} target="0 0 0" show="frustum"`,
      'eye="0 0 1.5" fov="60" near="1" far="3"',
    );
    const half = 3 * Math.tan(Math.PI / 6);
    expectNear(
      boxOf(view),
      [...pixelOf(-1.5 - 0.09, half + 0.02), ...pixelOf(1.5 + 0.02, -half - 0.02)],
      1.5,
    );
    expect([countPixels(scene), scene.stats.lines]).to.eql([0, 0]);
  });

  it('frames the frustum and the content from outside, in every space', async () => {
    const [, view] = await figure('<gl-mesh></gl-mesh>', 'show="frustum"');
    for (const space of [0, 1, 1.5, 2, 3]) {
      view.space = space;
      await view.ready;
      const [left, top, right, bottom] = boxOf(view);
      expect(Math.min(left, top, 200 - right, 200 - bottom), `space ${space}`).to.be.within(1, 60);
    }
  });

  it('undoes the model matrix in object space, a mirroring one too', async () => {
    for (const scale of ['3 2 1', '-3 2 1']) {
      const mesh = card('red', `id="m" side="front" position="1 2 0" rotation="10 20 30" scale="${scale}"`);
      const [, view] = await figure(card('blue', 'hidden') + mesh, `${FRONT} space="object" subject="m"`);
      expectNear(boxOf(view), [75, 75, 125, 125], 0);
    }
  });

  it('puts the eye at the origin in view space', async () => {
    const [, view] = await figure(
      '<gl-mesh position="3 1 0"></gl-mesh>',
      `${SIDE} space="View"`,
      'eye="4 1 0" target="0 1 0"',
    );
    expectNear(boxOf(view), [...pixelOf(0.5, 0.5), ...pixelOf(1.5, -0.5)], 0);
  });

  for (const [handedness, z] of [
    ['right', 1],
    ['left', -1],
  ])
    it(`divides by depth in NDC, so that near things grow (${handedness}-handed)`, async () => {
      const cards = card('red', `position="-1 0 ${2 * z}"`) + card('blue', `position="1 0 ${-z}"`);
      const [, view] = await figure(
        cards,
        `${FRONT.replace('0 0 5', `0 0 ${5 * z}`)} space="ndc"`,
        `${CAMERA.replace('0 0 4', `0 0 ${4 * z}`)} handedness="${handedness}"`,
      );
      expectNear(boxOf(view, isRed), [...pixelOf(-1.5 / 2, 0.5 / 2), ...pixelOf(-0.5 / 2, -0.5 / 2)], 0.5);
      expectNear(boxOf(view, isBlue), [...pixelOf(0.5 / 5, 0.5 / 5), ...pixelOf(1.5 / 5, -0.5 / 5)], 0.5);
    });

  it('turns the view volume into the cube, with depth spread as the projection spreads it', async () => {
    const [, view] = await figure(
      '<gl-mesh color="blue" shading="unlit" scale="2"></gl-mesh>',
      `${SIDE} space="3" show="frustum"`,
    );
    const depth = (distance) => 8 / 6 - 14 / 6 / distance;
    expectNear(boxOf(view, isBlue), [...pixelOf(depth(3), 1 / 3), ...pixelOf(depth(5), -1 / 3)], 1);
    expectNear(
      boxOf(view).filter((_, k) => k !== 1),
      [49, 151, 151],
      0.5,
    );
  });

  it('clips what is behind the eye', async () => {
    allowProblems('nothing-in-view');
    const rod = '<gl-mesh color="blue" shading="unlit" position="0 0 4" scale="0.4 0.4 6"></gl-mesh>';
    const [, view] = await figure(
      `${rod}<gl-mesh color="red" shading="unlit" position="0 0 9" scale="4"></gl-mesh>`,
      `${SIDE} space="ndc"`,
    );
    expectNear(boxOf(view), [...pixelOf(-1, 0.2), ...pixelOf(8 / 6 - 14 / 18, -0.2)], 1);
    for (const space of [2.5, 2.8, 2.99]) {
      Object.assign(view, { space, frustum: '-9 9 -9 9' });
      await view.ready;
      expect([countPixels(view, isRed), countPixels(view, isBlue) > 0], `space ${space}`).to.eql([0, true]);
    }
  });

  it('lights a surface the same in every space', async () => {
    const [scene, view] = await figure(
      '<gl-mesh shape="plane" rotation="-20 -25 0" scale="3" specular="#fff" shininess="4"></gl-mesh>',
      FRONT,
    );
    for (const space of [0, 0.5, 1, 2, 2.5, 3]) {
      view.space = space;
      await view.ready;
      expectColor(pixelAt(view), pixelAt(scene), 3);
    }
  });

  it('takes its space from time, a slider or a menu', async () => {
    const [scene, view] = await figure('<gl-mesh position="1 0 0"></gl-mesh>', `${FRONT} space="t"`);
    const left = async () => (await ready(), boxOf(view)[0]);
    scene.time = 0.5;
    expect(await left()).to.equal(100);
    view.insertAdjacentHTML(
      'afterend',
      '<gl-slider name="k" max="3" value="0"></gl-slider><select name="w"><option>world</select>',
    );
    view.space = 'k';
    expect(await left()).to.equal(75);
    drag(view.nextSibling, 0.5);
    expect(await left()).to.equal(100);
    view.space = 'w';
    expect(await left()).to.equal(125);
  });

  it('binds to a scene that comes later, and lets go of one that goes', async () => {
    allowProblems('missing-target');
    const view = insert('<gl-view for="late"></gl-view>').firstChild;
    await view.ready;
    expect(view.shadowRoot.querySelector('[part=notice]').textContent).to.include('id="late"');
    const scene = insert(`<gl-scene id="late" ${FLAT}>${card('red')}</gl-scene>`).firstChild;
    await view.ready;
    expectNear(boxOf(view), [75, 75, 125, 125], 0);
    expect(view.shadowRoot.querySelector('[part=notice]').textContent).to.equal('');
    scene.remove();
    await view.ready;
    expect([view.matrices, countPixels(view)]).to.eql([null, 0]);
  });

  it('names a misspelt space, and a subject with no object space', async () => {
    const [scene, view] = await figure('<gl-mesh scale="1 1 0"></gl-mesh>', 'space="wrold"');
    expect(expectProblem(scene, 'bad-space').message).to.include('"world"');
    view.space = 'object';
    await view.ready;
    expectProblem(scene, 'no-object-space');
  });
});
