import { expectNear, FLAT, partsOf, pixelOf } from '../classroom/support.js';
import { drag, expect, expectProblem, insert, mount, mountAll, press, ready } from '../support/index.js';

const SLANTED = 'width="400" height="300" eye="3 4 5"';
const handleIn = (scene) => scene.querySelector('gl-handle');
const targetOf = (handle) => partsOf(handle, 'target')[0];
const placeOf = (mesh) => mesh.matrices.model.slice(12, 15);
const slidersOf = (handle) => [...handle.shadowRoot.querySelectorAll('input:not([hidden])')];

/** The middle of a handle, in pixels of its scene. */
function middleOf(handle) {
  const [own, scene] = [targetOf(handle), handle.closest('gl-scene')].map((tag) =>
    tag.getBoundingClientRect(),
  );
  return [own.x + own.width / 2 - scene.x, own.y + own.height / 2 - scene.y];
}

/** Where a point of the world lies in the picture. */
function pixelIn(scene, point) {
  const apply = (m, p) =>
    [0, 1, 2, 3].map((row) => p.reduce((sum, part, k) => sum + part * m[k * 4 + row], 0));
  const [x, y, , w] = apply(scene.matrices.projection, apply(scene.matrices.view, [...point, 1]));
  return [((1 + x / w) * scene.clientWidth) / 2, ((1 - y / w) * scene.clientHeight) / 2];
}

/** Drags a handle's middle to a pixel with the real mouse. */
async function dragTo(handle, pixel) {
  const scene = handle.closest('gl-scene');
  const at = middleOf(handle);
  await drag(scene, [pixel[0] - at[0], pixel[1] - at[1]], { at });
  await ready(scene.parentNode);
}

async function type(handle, ...keys) {
  handle.focus();
  for (const key of keys) await press(key);
  await ready();
}

describe('<gl-handle>', () => {
  it('lets go of a pointer when its scene is moved, and can be taken again', async () => {
    const scene = await mount(`<gl-scene ${FLAT}><gl-handle name="P"></gl-handle></gl-scene>`);
    const handle = handleIn(scene);
    targetOf(handle).dispatchEvent(new PointerEvent('pointerdown', { pointerId: 77, pointerType: 'touch' }));
    scene.parentNode.append(scene);
    await ready();
    await dragTo(handle, pixelOf(1, 1));
    expectNear(handle.value, [1, 1, 0], 0.03);
  });

  it('goes home to the value that a script gave it in place of an attribute', async () => {
    const scene = await mount(`<gl-scene ${FLAT}></gl-scene>`);
    scene.append(Object.assign(document.createElement('gl-handle'), { value: [1, -1] }));
    await ready();
    await type(handleIn(scene), 'ArrowLeft', 'Home');
    expect(handleIn(scene).value).to.eql([1, -1, 0]);
  });

  it('is an input at once, in a group, before and after what uses it', async () => {
    const page =
      insert(`<gl-output value="P.x + Q.y"></gl-output><gl-scene ${FLAT}><gl-mesh position="P"></gl-mesh>
      <gl-group position="1 0 0"><gl-handle name="P" value="-1 1"></gl-handle></gl-group>
      <gl-handle id="Q" value="P + (0, -2, 0)"></gl-handle></gl-scene>`);
    const [mesh, handle] = ['gl-mesh', 'gl-handle'].map((tag) => page.querySelector(tag));
    expect(placeOf(mesh)).to.eql([-1, 1, 0]);
    await ready(page);
    expect(partsOf(page.firstChild, 'panel')[0].textContent).to.equal('−2');
    expectNear(middleOf(handle), pixelOf(0, 1), 0.1);
    handle.value = [0.5, 0, 0];
    expect([placeOf(mesh), page.querySelector('#Q').value]).to.eql([
      [0.5, 0, 0],
      [0.5, -2, 0],
    ]);
  });

  it('follows the mouse with no jump, tells the page, and leaves the camera and a link alone', async () => {
    const page = await mountAll(`<a href="#followed"><gl-scene ${FLAT} controls>
      <gl-handle name="P" value="0 0 1"></gl-handle><gl-mesh position="P" scale="0.1"></gl-mesh></gl-scene></a>`);
    const scene = page.querySelector('gl-scene');
    const { camera } = scene;
    const heard = [];
    for (const name of ['input', 'change', 'pointerdown', 'mousedown', 'mouseup', 'click', 'dragstart'])
      page.addEventListener(name, ({ target }) => heard.push(`${name} ${target.value}`));
    await drag(scene, [50, -20], { at: [118, 100] });
    expect(heard).to.eql(['input 0.5,0.2,1', 'input 1,0.4,1', 'change 1,0.4,1']);
    expect([placeOf(scene.querySelector('gl-mesh')), scene.camera, location.hash]).to.eql([
      [1, 0.4, 1],
      camera,
      '',
    ]);
    const { width, height } = targetOf(handleIn(scene)).getBoundingClientRect();
    expect([width, height]).to.eql([44, 44]);
  });

  it('is in view of an automatic camera, which stays still under a drag', async () => {
    const scene = await mount(`<gl-scene width="400" height="300"><gl-mesh></gl-mesh>
      <gl-mesh from="0 0 0" to="P/2" radius="0.1"></gl-mesh><gl-handle name="P" value="9 4 0"></gl-handle></gl-scene>`);
    const [handle, { camera }] = [handleIn(scene), scene];
    expect(getComputedStyle(handle).visibility).to.equal('visible');
    await dragTo(handle, [100, 250]);
    expectNear(middleOf(handle), [100, 250], 2);
    const sight = camera.target.map((part, k) => part - camera.eye[k]);
    const depth = sight.reduce((sum, part, k) => sum + part * (handle.value[k] - [9, 4, 0][k]), 0);
    expect(depth / Math.hypot(...sight)).to.be.closeTo(0, 0.02);
    // It stops at the edge, where it can be taken again.
    await dragTo(handle, [500, 100]);
    expectNear(middleOf(handle), [394, 100], 2);
    expect(scene.camera).to.eql(camera);
  });

  it('moves along axes of an unevenly scaled space', async () => {
    const scene = await mount(`<gl-scene ${SLANTED}><gl-group scale="0.01 1 20" rotation="0 90 0">
      <gl-handle value="0 0.5 0" along="xz"></gl-handle><gl-handle value="100 -1 0" along="y"></gl-handle>
      </gl-group></gl-scene>`);
    const [flat, upright] = scene.querySelectorAll('gl-handle');
    await dragTo(flat, pixelIn(scene, [-1, 0.5, 1]));
    expectNear([flat.value[0] / 100, flat.value[2] * 20], [-1, -1], 0.05);
    await dragTo(upright, pixelIn(scene, [0, 1, -1]));
    expect(upright.value[1]).to.be.closeTo(1, 0.03);
    expect([flat.value[1], upright.value[0], upright.value[2]]).to.eql([0.5, 100, 0]);
  });

  it('slides along a plane that is seen edge on, and stays on an axis that is seen end on', async () => {
    const scene = await mount(`<gl-scene ${FLAT}><gl-handle along="xz"></gl-handle></gl-scene>`);
    const handle = handleIn(scene);
    await dragTo(handle, pixelOf(1, 1));
    expect(handle.value).to.eql([1, 0, 0]);
    handle.along = 'z';
    await dragTo(handle, pixelOf(-1, 1));
    expect(handle.value).to.eql([1, 0, 0]);
  });

  it('leaves the fitted ranges of axes as they are under a drag', async () => {
    const scene =
      await mount(`<gl-scene width="400" height="300"><gl-axes><gl-handle name="P" value="3 40 5"></gl-handle>
      <gl-arrow to="P"></gl-arrow><gl-mesh id="mark" shape="sphere" position="P*0 + (1, 10, 2)"></gl-mesh></gl-axes></gl-scene>`);
    const mark = scene.querySelector('#mark');
    const [place, { camera }] = [placeOf(mark), scene];
    for (const pixel of [
      [200, 150],
      [390, 10],
    ])
      await dragTo(handleIn(scene), pixel);
    expect(handleIn(scene).value).not.to.eql([3, 40, 5]);
    expect([placeOf(mark), scene.camera]).to.eql([place, camera]);
  });

  it('keeps to min, max and step', async () => {
    const scene = await mount(`<gl-scene ${FLAT}>
      <gl-handle value="5 0 3" along="xy" min="-0.9" max="1 0.5" step="0.3"></gl-handle></gl-scene>`);
    const handle = handleIn(scene);
    expect(handle.value).to.eql([1, 0, 3]);
    await dragTo(handle, pixelOf(0.1, 1.5));
    expect(handle.value).to.eql([0, 0.3, 3]);
    await type(handle, 'ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowDown');
    expect(handle.value).to.eql([-0.3, -0.3, 3]);
  });

  it('gives a press to the nearer of two dots', async () => {
    const scene = await mount(
      `<gl-scene ${FLAT}><gl-handle></gl-handle><gl-handle value="0.3 0"></gl-handle></gl-scene>`,
    );
    await dragTo(handleIn(scene), pixelOf(-1, 0));
    expect([...scene.children].map(({ value }) => value[0])).to.eql([-1, 0.3]);
  });

  it('moves the way that the arrow keys point, and Home brings it back', async () => {
    const page = await mountAll(`<gl-scene ${FLAT.replace('0 0 5', '0 0 -5')} controls>
      <gl-handle name="P" value="0.03 0 0"></gl-handle></gl-scene>`);
    const handle = handleIn(page);
    const heard = [];
    for (const name of ['keydown', 'change']) page.addEventListener(name, () => heard.push(name));
    await type(handle, 'ArrowRight', 'ArrowRight', 'ArrowUp', 'PageUp');
    expect([handle.value, heard]).to.eql([[-0.2, 0.2, 0.2], Array(4).fill('change')]);
    for (let count = 3; count--;) await press('ArrowUp', { keys: ['Shift'] });
    expect(handle.value[1], 'it stays in the picture').to.equal(1.2);
    await type(handle, 'Home');
    expect(handle.value).to.eql([0.03, 0, 0]);
  });

  it('is one tab stop, and a slider for each axis to a screen reader', async () => {
    const scene = await mount(`<gl-scene ${FLAT}>
      <gl-handle name="P" label="Start" value="1 -0.5" along="xy" step="0.25"></gl-handle></gl-scene>`);
    const handle = handleIn(scene);
    const sliders = slidersOf(handle);
    expect(sliders.map((slider) => `${slider.getAttribute('aria-label')} ${slider.tabIndex}`)).to.eql([
      'Start x 0',
      'Start y -1',
    ]);
    sliders[1].value = 3;
    sliders[1].dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    expect(sliders[1].getAttribute('aria-valuetext')).to.equal('−0.25, at (1, −0.25, 0)');
    await type(handle, 'ArrowUp');
    expect(handle.shadowRoot.activeElement === sliders[1]).to.equal(true);
  });

  it('hides, and works in another scene after a move', async () => {
    const page = await mountAll(
      `<gl-scene ${FLAT}><gl-handle hidden></gl-handle></gl-scene><gl-scene ${FLAT}></gl-scene>`,
    );
    const handle = handleIn(page);
    expect(getComputedStyle(targetOf(handle)).visibility).to.equal('hidden');
    handle.hidden = false;
    page.lastChild.append(handle);
    await ready(page);
    await dragTo(handle, pixelOf(1, 1));
    expect(handle.value).to.eql([1, 1, 0]);
  });

  it('is one handle, in the first copy of its group in which it is visible', async () => {
    const scene = await mount(`<gl-scene ${FLAT}><gl-group count="3" position="i-1 0 0">
      <gl-handle visible="i > 1" value="0 1"></gl-handle></gl-group></gl-scene>`);
    const handle = handleIn(scene);
    await dragTo(handle, pixelOf(0, -1));
    expect(handle.value).to.eql([-1, -1, 0]);
    handle.visible = false;
    await scene.ready;
    expect(getComputedStyle(targetOf(handle)).visibility).to.equal('hidden');
  });

  for (const [attributes, code] of [
    ['min="1" max="0"', 'handle-range'],
    ['step="0"', 'slider-step'],
    ['on="grpah"', 'missing-target'],
    ['on="other"', 'handle-elsewhere'],
    ['value="P + (1, 0, 0)"', 'restless-handle'],
    ['on="follower"', 'restless-handle'],
  ])
    it(`explains ${attributes}`, async () => {
      const scene = await mount(`<gl-scene><gl-handle name="P" ${attributes}></gl-handle>
        <gl-mesh id="follower" position="P + (2, 0, 0)"></gl-mesh></gl-scene>
        <gl-scene><gl-mesh id="other"></gl-mesh></gl-scene>`);
      expectProblem(scene, code);
    });
});

describe('<gl-handle on>', () => {
  it('keeps x and y on a graph, as the reader drags it and types another', async () => {
    const page = await mountAll(`<gl-scene ${SLANTED}><gl-group rotation="-90 0 0" scale="1 1 0.5">
      <gl-mesh id="dot" position="P" scale="0.1"></gl-mesh><gl-handle name="P" value="1 -0.5" on="graph"></gl-handle>
      <gl-mesh id="graph" surface="u v f(u, v)" u="-2 2" v="-2 2"></gl-mesh></gl-group></gl-scene>
      <gl-let name="f(x, y)" value="x*y/2"></gl-let>`);
    const [scene, handle, f] = [page.firstChild, handleIn(page), page.lastChild];
    expectNear(handle.value, [1, -0.5, -0.25]);
    await dragTo(handle, pixelIn(scene, [-1, 0.25, 1]));
    const [x, y, z] = handle.value;
    expectNear([x, y], [-1, -1], 0.04);
    expect(z).to.be.closeTo((x * y) / 2, 0.002);
    f.value = 'x + y^2';
    // The very next picture has it there, with all that uses it.
    expect(placeOf(page.querySelector('#dot'))[1]).to.be.closeTo((x + y * y) / 2, 0.002);
    expect(handle.value.slice(0, 2)).to.eql([x, y]);
    f.value = 'sqrt(1 - x^2 - y^2)';
    await ready(page);
    expect(Math.hypot(...handle.value)).to.be.closeTo(1, 0.02);
    f.value = '0';
    await ready(page);
    expect([handle.value, slidersOf(handle).length]).to.eql([[x, y, 0], 2]);
    await dragTo(handle, pixelIn(scene, [2.6, 0, 0]));
    expect(handle.value[0], 'it stops at the rim').to.equal(2);
    await type(handle, 'ArrowRight', 'ArrowLeft');
    expect(handle.value[0]).to.be.within(1.7, 1.95);
  });

  it('works in the data coordinates of axes, and stops at their sides', async () => {
    const scene = await mount(`<gl-scene width="400" height="300"><gl-axes x="-100 100">
      <gl-mesh id="graph" surface="u v u*v" u="-200 200" v="-1 1"></gl-mesh><gl-mesh id="mark" position="-50 0.5 -25"></gl-mesh>
      <gl-handle name="P" value="10 -0.5" on="graph"></gl-handle><gl-mesh shape="sphere" position="P"></gl-mesh>
      </gl-axes></gl-scene>`);
    const [handle, { camera }] = [handleIn(scene), scene];
    expectNear(handle.value, [10, -0.5, -5], 0.05);
    await dragTo(handle, pixelIn(scene, placeOf(scene.querySelector('#mark'))));
    expectNear([handle.value[0] / 100, handle.value[1]], [-0.5, 0.5], 0.04);
    for (const corner of [
      [0, 150],
      [400, 150],
    ]) {
      await dragTo(handle, corner);
      expect(Math.abs(handle.value[0])).to.be.within(90, 100);
    }
    expect(scene.camera).to.eql(camera);
  });

  it('has the exact height of an equation, lies on an implicit surface, and runs inside a tube', async () => {
    const scene =
      await mount(`<gl-scene ${SLANTED}><gl-mesh id="plot" equation="z = sin(3x) + y" segments="9" show="grid"></gl-mesh>
      <gl-handle value="0.3 0.4" on="plot"></gl-handle></gl-scene>`);
    const [mesh, handle] = scene.children;
    expectNear(handle.value, [0.3, 0.4, Math.sin(0.9) + 0.4], 1e-12);
    Object.assign(mesh, { equation: 'x^2 + y^2 + z^2 = 1', segments: null });
    await scene.ready;
    expectNear(handle.value, [0.6, 0.8, 0], 0.05);
    Object.assign(mesh, { equation: 'x^2 + y^2 = 1; z = 0', radius: 0.2, show: null });
    await scene.ready;
    await dragTo(handle, pixelIn(scene, [1, 0, 0]));
    expectNear(handle.value, [1, 0, 0], 0.03);
    expect([Math.hypot(...handle.value).toFixed(2), getComputedStyle(handle).opacity]).to.eql(['1.00', '1']);
  });

  it('stays on a ball, on its own side, and travels with it', async () => {
    const scene = await mount(`<gl-scene ${FLAT} paused>
      <gl-mesh id="ball" shape="sphere" scale="2" position="t 0 0"></gl-mesh>
      <gl-handle value="0 0 5" on="ball"></gl-handle></gl-scene>`);
    const handle = handleIn(scene);
    expectNear(handle.value, [0, 0, 1], 0.07);
    await dragTo(handle, pixelOf(0.6, 0));
    expectNear(handle.value, [0.6, 0, 0.8], 0.03);
    await dragTo(handle, pixelOf(0, 1.8));
    expectNear(handle.value, [0, 1, 0], 0.1);
    handle.value = '0 0.6 -0.8';
    await scene.ready;
    await dragTo(handle, pixelOf(-0.6, 0));
    expectNear(handle.value, [-0.6, 0, -0.8], 0.03);
    scene.time = 0.5;
    await scene.ready;
    expectNear(handle.value, [-0.1, 0, -0.8], 0.03);
    await type(handle, 'ArrowUp');
    const [x, y, z] = handle.value;
    expectNear([Math.hypot(x - 0.5, y, z), y], [1, 0.2], 0.03);
  });

  it('runs along a curve, and keeps x on the graph of one', async () => {
    const page =
      await mountAll(`<gl-scene ${FLAT}><gl-mesh id="line" curve="cos(u) sin(u) 0" u="0 tau"></gl-mesh>
      <gl-handle value="2 0" on="line"></gl-handle></gl-scene>`);
    const handle = handleIn(page);
    await dragTo(handle, pixelOf(-0.9, 1.2));
    expectNear(handle.value, [-0.6, 0.8, 0], 0.03);
    expect(Math.hypot(...handle.value)).to.be.closeTo(1, 0.001);
    const [x] = handle.value;
    Object.assign(page.querySelector('#line'), { curve: 'u u^2 0', u: '-1 1' });
    await ready(page);
    expectNear(handle.value, [x, x * x, 0], 1e-4);
  });

  it('follows its mesh while the scene is off the screen', async () => {
    const page =
      await mountAll(`<gl-output value="P.y"></gl-output><div style="height: 500vh"></div><gl-scene>
      <gl-mesh id="line" curve="u u 0"></gl-mesh><gl-handle name="P" value="0.5 0" on="line"></gl-handle></gl-scene>`);
    page.querySelector('#line').curve = 'u 4u 0';
    await new Promise(requestAnimationFrame);
    expect(partsOf(page.firstChild, 'panel')[0].textContent).to.equal('2');
  });
});
