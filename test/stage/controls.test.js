import { project } from '../camera/gestures.js';
import {
  click,
  drag,
  engine,
  expect,
  expectSamePixels,
  mount,
  press,
  readPixels,
  wheel,
} from '../support/index.js';
import { frames, part, record } from './watch.js';

const HEIGHT = 200;
const mountWith = (attributes = '', after = '') =>
  mount(
    `<gl-scene width="300" height="${HEIGHT}" ${attributes} controls ${attributes.includes('view-matrix') ? '' : 'eye="0 0 5"'}><gl-mesh shape="plane" rotation="45 0 0"></gl-mesh></gl-scene>${after}`,
  );
const TALL = '<div style="height:5000px"></div>';
const { sin, cos, tan, exp, PI } = Math;
/** What the height of the picture spans at the target. */
const SPAN = 2 * 5 * tan(PI / 8);

async function expectCamera(scene, eye, target = [0, 0, 0]) {
  await scene.ready;
  const found = [...scene.camera.eye, ...scene.camera.target];
  [...eye, ...target].forEach((value, k) =>
    expect(found[k], `eye and target ${found}`).to.be.closeTo(value, 1e-6),
  );
}

const send = (scene, event) => !part(scene, 'canvas').dispatchEvent(event);
const EVENT = { bubbles: true, composed: true, cancelable: true };
const MIDDLE = { ...EVENT, clientX: 150, clientY: HEIGHT / 2 };

describe('controls by mouse', () => {
  it('orbits half a turn for a drag of its height', async () => {
    const scene = await mountWith();
    await drag(scene, [50, 0]);
    await expectCamera(scene, [-5 * sin(PI / 4), 0, 5 * cos(PI / 4)]);
    await drag(scene, [-50, 40]);
    await expectCamera(scene, [0, 5 * sin(PI / 5), 5 * cos(PI / 5)]);
  });

  it('draws what that eye would', async () => {
    const scene = await mountWith();
    await drag(scene, [30, 20]);
    await frames();
    expectSamePixels(scene, await mountWith(`eye="${scene.camera.eye}"`), { tolerance: 1, outliers: 4 });
  });

  it('follows a drag that leaves it, stops short of the pole, and comes straight back', async () => {
    const scene = await mountWith();
    await drag(scene, [0, 250]);
    expect(scene.camera.eye[1]).to.be.within(4.999, 5);
    expect(scene.camera.eye[2]).to.be.above(0);
    await drag(scene, [0, -50]);
    expect(scene.camera.eye[1]).to.be.closeTo(5 * sin(PI / 4), 0.01);
  });

  for (const [name, attributes, front] of [
    ['perspective', '', [0, 0, 1]],
    ['orthographic', 'projection="orthographic"', [0, 0, 1]],
    ['left-handed', 'handedness="left" eye="0 0 -5"', [0, 0, -1]],
    ['z up', 'up="0 0 1" eye="0 -5 0"', [0, -1, 0]],
    ['view-matrix', 'view-matrix="1 0 0 0 0 1 0 0 0 0 1 0 0 0 -5 1"', [0, 0, 1]],
  ]) {
    it(`moves the near side with the pointer: ${name}`, async () => {
      const scene = await mountWith(attributes);
      await drag(scene, [20, 10]);
      const [x, y] = project(scene, front);
      expect(x).to.be.above(155);
      expect(y).to.be.above(103);
    });

    it(`pans with the target under the pointer: ${name}`, async () => {
      const scene = await mountWith(attributes);
      await drag(scene, [40, -30], { keys: ['Shift'] });
      await scene.ready;
      const [x, y] = project(scene, [0, 0, 0]);
      expect(x).to.be.closeTo(190, 0.01);
      expect(y).to.be.closeTo(70, 0.01);
    });

    it(`zooms: ${name}`, async () => {
      const scene = await mountWith(attributes);
      const before = project(scene, [1, 0, 0])[0] - 150;
      send(scene, new WheelEvent('wheel', { ...MIDDLE, ctrlKey: true, deltaY: -10 }));
      await scene.ready;
      expect(project(scene, [1, 0, 0])[0] - 150).to.be.closeTo(before * exp(0.1), 0.01);
    });
  }

  it('pans with the right button, and shows no menu', async function () {
    if (engine === 'webkit') this.skip();
    const scene = await mountWith();
    await drag(scene, [50, 0], { button: 'right' });
    await expectCamera(scene, [-SPAN / 4, 0, 5], [-SPAN / 4, 0, 0]);
    expect(send(scene, new MouseEvent('contextmenu', EVENT))).to.equal(true);
  });

  it('resets on a double click beside the mesh, and when eye is set, but not when the tag is moved', async () => {
    const scene = await mountWith();
    const first = readPixels(scene);
    await drag(scene, [100, 0]);
    scene.parentNode.append(scene);
    await expectCamera(scene, [-5, 0, 0]);
    send(scene, new MouseEvent('dblclick', EVENT));
    await expectCamera(scene, [0, 0, 5]);
    expectSamePixels(scene, first);
    await drag(scene, [100, 0]);
    scene.eye = '0 3 4';
    await expectCamera(scene, [0, 3, 4]);
  });

  it('keeps the orbit on top of an eye that an input moves', async () => {
    const scene = await mountWith('eye="0 0 away"', '<input name="away" value="5">');
    await drag(scene, [100, 0]);
    scene.nextSibling.value = 8;
    scene.nextSibling.dispatchEvent(new Event('input', { bubbles: true }));
    await expectCamera(scene, [-8, 0, 0]);
  });

  it('sends gl-camera with the new camera, and none for a click or an attribute', async () => {
    const scene = await mountWith();
    const cameras = record(scene, 'gl-camera');
    scene.fov = 30;
    await click(scene);
    await scene.ready;
    expect(cameras).to.have.length(0);
    await drag(scene, [50, 0], { at: [20, 20] });
    expect(cameras.at(-1)).to.deep.equal(scene.camera);
  });

  it('does nothing while controls is off', async () => {
    const scene = await mountWith('controls="off"');
    await drag(scene, [100, 0]);
    await expectCamera(scene, [0, 0, 5]);
    scene.controls = true;
    await drag(scene, [100, 0], { at: [20, 20] });
    scene.controls = false;
    await drag(scene, [50, 0]);
    await expectCamera(scene, [-5, 0, 0]);
    expect(send(scene, new MouseEvent('contextmenu', EVENT))).to.equal(false);
  });
});

describe('scrolling', () => {
  it('leaves the wheel to the page, and says how to zoom', async () => {
    const scene = await mountWith('', TALL);
    const scrolled = new Promise((resolve) => addEventListener('scroll', resolve, { once: true }));
    await wheel(scene, 60);
    await scrolled;
    await expectCamera(scene, [0, 0, 5]);
    expect(part(scene, 'hint').textContent).to.match(/Ctrl.*zoom/);
    expect(part(scene, 'hint').getAnimations()).to.have.length(1);
    // A smooth scroll must end before the next test.
    for (let last; last !== scrollY; await frames(8)) last = scrollY;
  });

  it('zooms on Ctrl and the wheel, and the page stays', async function () {
    if (engine === 'webkit') this.skip();
    const scene = await mountWith('', TALL);
    await wheel(scene, -120, { keys: ['Control'] });
    await expectCamera(scene, [0, 0, 5 * exp(-0.15)]);
    expect(scrollY).to.equal(0);
  });

  it('takes the wheel with controls="capture"', async () => {
    const scene = await mountWith('controls="capture"', TALL);
    await wheel(scene, 120);
    await expectCamera(scene, [0, 0, 5 * exp(0.15)]);
    await frames();
    expect(scrollY).to.equal(0);
  });

  it('zooms only so far, and comes straight back', async () => {
    const scene = await mountWith();
    for (const deltaY of [...Array(100).fill(500), -10])
      send(scene, new WheelEvent('wheel', { ...MIDDLE, metaKey: true, deltaY }));
    await expectCamera(scene, [0, 0, 5 * 8 * exp(-0.1)]);
  });
});

describe('controls by keyboard', () => {
  const STEP = 0.04 * PI;

  it('orbits, pans, zooms and resets, and the page stays', async () => {
    const scene = await mountWith('', TALL);
    // Beside the mesh, since WebKit's driver may count this as the second click of an earlier test's.
    await click(scene, { at: [10, 10] });
    await press('ArrowRight');
    await expectCamera(scene, [-5 * sin(STEP), 0, 5 * cos(STEP)]);
    await press('ArrowLeft');
    await press('ArrowDown');
    await expectCamera(scene, [0, 5 * sin(STEP), 5 * cos(STEP)]);
    await press('Home');
    await press('+');
    await expectCamera(scene, [0, 0, 5 * exp(-0.15)]);
    await press('-');
    await press('ArrowUp', { keys: ['Shift'] });
    await expectCamera(scene, [0, -0.04 * SPAN, 5], [0, -0.04 * SPAN, 0]);
    expect(scrollY).to.equal(0);
  });

  it('acts only with the focus', async () => {
    const scene = await mountWith('', '<input>');
    await click(scene.nextSibling);
    await press('ArrowRight');
    await expectCamera(scene, [0, 0, 5]);
  });

  it("leaves the browser's own keys alone", async () => {
    const scene = await mountWith();
    for (const keys of [
      { key: '+', ctrlKey: true },
      { key: '0', metaKey: true },
      { key: 'ArrowLeft', altKey: true },
      { key: 'Tab' },
      { key: 'PageDown' },
      { key: ' ' },
    ])
      expect(send(scene, new KeyboardEvent('keydown', { ...EVENT, ...keys })), keys.key).to.equal(false);
    await expectCamera(scene, [0, 0, 5]);
  });
});
