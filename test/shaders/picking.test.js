import {
  click,
  countPixels,
  drag,
  expect,
  expectClose,
  expectColor,
  pixelAt,
  front,
  FRONT,
  hover,
  mount,
  nextPicture,
  plane,
  press,
  readPixels,
} from './support.js';

/** CSS pixels of world x and y under the `FRONT` camera. */
const place = (x, y) => [50.5 + x * 50, 50.5 - y * 50];
const pickAt = (scene, x, y) => scene.pick(...place(x, y));
const ROW = '<gl-mesh id="row" count="3" position="0.6*i-0.6 0 0" scale="0.6"></gl-mesh>';

describe('scene.pick', () => {
  it('gives the copy, point, normal and texture coordinate', async () => {
    const scene = await front(plane('', 'count="2" position="i-0.5 0 i" rotation="0 60 0"'));
    const hit = await pickAt(scene, 0.6, 0.25);
    expect(hit).to.include({ element: scene.firstChild, index: 1 });
    expectClose(hit.point, [0.6, 0.25, 1 - 0.1 * Math.sqrt(3)]);
    expectClose(hit.normal, [Math.sqrt(3) / 2, 0, 0.5]);
    expectClose(hit.uv, [0.7, 0.75]);
    for (const at of [place(0, 0.9), [-5, 50], [NaN, 0]]) expect(await scene.pick(...at)).to.equal(null);
  });

  for (const camera of [
    '',
    'handedness="left"',
    'eye="1 2 3" near="3.4" far="4"',
    'projection="orthographic"',
  ])
    it(`agrees with the picture under ${camera || 'the automatic camera'}`, async () => {
      const scene = await mount(`<gl-scene width="60" height="45" resolution="1" ${camera}>
        <gl-mesh shape="torus" shading="normals" scale="-1.5 1 1" rotation="40 0 0"></gl-mesh>
        <gl-mesh shape="sphere" shading="normals" count="4" position="cos(2*i) sin(2*i) 0.2*i" scale="0.9 0.6 0.6"></gl-mesh></gl-scene>`);
      const picture = readPixels(scene);
      const hits = await Promise.all(
        Array.from({ length: 2700 }, (_, k) => scene.pick((k % 60) + 0.5, Math.floor(k / 60) + 0.5)),
      );
      const differs = (pixel, x, y, hit = hits[y * 60 + x]) =>
        pixel[3] === 255
          ? !hit || hit.normal.some((part, k) => Math.abs(part * 127.5 + 127.5 - pixel[k]) > 40)
          : !pixel[3] && !!hit;
      expect(hits.filter(Boolean).length).to.be.above(100);
      // Where two surfaces share a pixel, its colour is a mixture.
      expect(countPixels(picture, differs)).to.be.below(hits.filter(Boolean).length / 10);
    });

  it('finds each of many copies, before and after they move', async () => {
    const scene = await front(
      plane('', 'count="1600" position="mod(i,40)/20-0.975 floor(i/40)/20-0.975 t" scale="0.04"'),
      'paused',
    );
    for (const time of [0, 1]) {
      scene.time = time;
      for (let index = 0; index < 1600; index += 67) {
        const point = [(index % 40) / 20 - 0.975, Math.floor(index / 40) / 20 - 0.975, time];
        const hit = await pickAt(scene, ...point);
        expect(hit.index).to.equal(index);
        expectClose(hit.point, point);
      }
    }
  });

  it('finds the nearest of many points', async () => {
    const vertices = Array.from({ length: 999 }, (_, k) => [k % 3 ? 0.5 : 0, 0, ((k * 37) % 999) / 999]);
    const scene = await front(`<gl-mesh mode="points" vertices="${vertices}"></gl-mesh>`);
    expectClose((await pickAt(scene, 0, 0)).point, [
      0,
      0,
      Math.max(...vertices.map(([x, , z]) => (x ? 0 : z))),
    ]);
  });

  it('follows what is drawn in front', async () => {
    const winner = async (markup) => (await pickAt(await front(markup), 0.1, 0.2))?.element.id;
    expect(await winner(plane('', 'id="a" position="0 0 1"') + plane('', 'id="b"'))).to.equal('a');
    expect(await winner(plane('', 'id="a"') + plane('', 'id="b" scale="0.9"'))).to.equal('b');
    expect(
      await winner(plane('', 'id="a" position="0 0 1"') + plane('', 'id="b" depth-test="off"')),
    ).to.equal('b');
    expect(await winner(plane('', 'id="a" position="0 0 1" side="back"') + plane('', 'id="b"'))).to.equal(
      'b',
    );
    expect(await winner(plane('', 'id="a" position="0 0 1" hidden') + plane('', 'id="b"'))).to.equal('b');
    expect(await winner(plane('', 'id="a" scale="1 1 0" rotation="20 30 0"'))).to.equal('a');
  });

  it('hits lines and points within their width', async () => {
    const scene = await front(`${plane('', 'scale="2"')}
      <gl-mesh id="line" mode="lines" vertices="-1 0 0, 1 0 0" line-width="10"></gl-mesh>
      <gl-mesh id="dots" mode="points" vertices="0.5 0.5 0, -0.5 0.5 0" point-size="12"></gl-mesh>`);
    expectClose((await pickAt(scene, 0.3, 0.09)).point, [0.3, 0, 0]);
    expectClose((await pickAt(scene, -0.4, 0.5)).point, [-0.5, 0.5, 0]);
    for (const [x, y] of [
      [0.3, 0.11],
      [-0.36, 0.5],
    ])
      expect((await pickAt(scene, x, y)).element.id).to.equal('');
  });

  it('finds the point of a line that runs past the eye', async () => {
    const scene = await mount(`<gl-scene width="100" height="100" eye="0 0 0" direction="0 0 -1" fov="90">
      <gl-mesh mode="lines" vertices="1 0 5, 1 0 -10"></gl-mesh></gl-scene>`);
    expectClose((await scene.pick(75, 50)).point, [1, 0, -2], 1e-4);
  });
});

describe('pointer events', () => {
  async function listen(scene, target, ...types) {
    const heard = [];
    for (const type of types) target.addEventListener(type, (event) => heard.push(`${type} ${event.index}`));
    await scene.ready;
    return heard;
  }

  it('reach the mesh with its index, and the page once', async () => {
    const scene = await front(ROW);
    const heard = await listen(scene, scene.firstChild, 'pointerdown', 'mouseup', 'click');
    const above = await listen(scene, scene.parentNode, 'click');
    await click(scene, { at: place(0.6, 0) });
    await click(scene, { at: place(0, 0.8) });
    expect(heard).to.eql(['pointerdown 2', 'mouseup 2', 'click 2']);
    expect(above).to.eql(['click 2', 'click undefined']);
  });

  it('can be heard on the scene alone', async () => {
    const scene = await front(ROW);
    const heard = await listen(scene, scene, 'click');
    await click(scene);
    expect(heard).to.eql(['click 1']);
  });

  it('enter and leave each copy, and its group once', async () => {
    const scene = await front(`<gl-group>${ROW}</gl-group>`);
    await hover(scene, { at: [300, 300] });
    const mesh = await listen(scene, scene.querySelector('gl-mesh'), 'pointerenter', 'mouseleave');
    const group = await listen(scene, scene.firstChild, 'pointerenter', 'pointerleave');
    for (const at of [place(-0.6, 0), place(-0.5, 0), place(0, 0), [300, 300]]) await hover(scene, { at });
    expect(mesh).to.eql(['pointerenter 0', 'mouseleave 0', 'pointerenter 1', 'mouseleave 1']);
    expect(group).to.eql(['pointerenter 0', 'pointerleave 1']);
  });

  it('leave a mesh that moves from under the pointer', async () => {
    const scene = await front(plane(''));
    const mesh = scene.firstChild;
    const heard = await listen(scene, mesh, 'pointerleave');
    await hover(scene);
    mesh.position = '0.9+0*t 0 0';
    while (!heard.length) await nextPicture(scene);
    expect(heard).to.eql(['pointerleave 0']);
  });

  it('do not take an orbit for a click', async () => {
    const scene = await front('<gl-mesh shape="sphere" scale="2"></gl-mesh>', 'controls');
    const heard = await listen(scene, scene.firstChild, 'click');
    await drag(scene, [20, 0]);
    expect(scene.camera.eye[0]).to.be.below(-1);
    expect(heard).to.eql([]);
    await click(scene);
    expect(heard).to.eql(['click 0']);
  });

  it('run inline handlers and handler properties, under CSS scaling', async () => {
    const scene = await front(
      ROW.replace('id=', 'onpointerup="this.dataset.copy = event.index" id='),
      'style="scale: 3; transform-origin: 0 0"',
    );
    await click(scene, { at: place(-0.6, 0).map((part) => part * 3) });
    expect(scene.firstChild.dataset.copy).to.equal('0');
    scene.remove();
    const other = await front(ROW);
    other.firstChild.onclick = (event) => (other.dataset.copy = event.index);
    await other.ready;
    await click(other);
    expect(other.dataset.copy).to.equal('1');
  });

  it('come through a view, by its own camera', async () => {
    const scene = await mount(
      `<gl-view for="main" ${FRONT.replace('0 0 5', '0 0 -5')}></gl-view><gl-scene id="main" ${FRONT}>${ROW}</gl-scene>`,
    );
    const heard = await listen(scene, scene.firstChild, 'click');
    await click(document.querySelector('gl-view'), { at: place(0.6, 0) });
    expect(heard).to.eql(['click 0']);
  });
});

describe('a view of another space', () => {
  for (const space of ['view', '2.5', 'ndc'])
    it(`relays clicks to what it shows in space="${space}"`, async () => {
      const scene =
        await mount(`<gl-view for="main" space="${space}" width="200" height="150" resolution="1"></gl-view>
        <gl-scene id="main" eye="0 0 3" near="1.5" far="5" width="100" height="100">
        <gl-mesh shape="sphere" shading="normals" onclick="this.heard = event.normal"></gl-mesh></gl-scene>`);
      const view = document.querySelector('gl-view');
      const inside = [];
      countPixels(view, (pixel, x, y) => pixel[3] === 255 && inside.push([x, y]));
      const middle = [0, 1].map((k) =>
        Math.round(inside.reduce((sum, at) => sum + at[k], 0) / inside.length),
      );
      await click(view, { at: middle });
      const { heard } = scene.querySelector('gl-mesh');
      expectColor(
        pixelAt(view, ...middle),
        heard.map((part) => part * 127.5 + 127.5),
        20,
      );
    });
});

describe('a link around a mesh', () => {
  const LINKED = `<a href="#moon">${plane('', 'title="The moon" position="0.5 0 0" scale="0.5"')}</a>`;
  afterEach(() => history.replaceState(null, '', location.pathname + location.search));

  it('shows a hand and is followed, only on the mesh', async () => {
    const scene = await front(LINKED, 'controls');
    const cursor = () => getComputedStyle(scene.shadowRoot.querySelector('canvas')).cursor;
    await click(scene, { at: place(-0.5, 0) });
    expect([location.hash, cursor()]).to.eql(['', 'grab']);
    await click(scene, { at: place(0.5, 0) });
    expect([location.hash, cursor()]).to.eql(['#moon', 'pointer']);
  });

  it('has a name, takes the focus with a ring round the mesh, and follows on Enter', async () => {
    const scene = await mount(`<button>Before</button><gl-scene ${FRONT}>${LINKED}</gl-scene>`);
    document.querySelector('button').focus();
    await press('Tab');
    expect(document.activeElement.ariaLabel).to.equal('The moon');
    const ring = scene.shadowRoot.querySelector('[part=link-focus]');
    expectClose(
      [ring.offsetLeft + ring.offsetWidth / 2, ring.offsetTop + ring.offsetHeight / 2],
      place(0.5, 0),
      1,
    );
    await press('Enter');
    expect(location.hash).to.equal('#moon');
  });

  it('is renamed with its title or address, but keeps a name that the author gives it', async () => {
    const scene = await front(LINKED);
    const link = scene.firstChild;
    const nameAfter = async (change) => {
      change();
      await scene.ready;
      return link.getAttribute('aria-label');
    };
    expect(await nameAfter(() => (link.firstChild.title = 'Mars'))).to.equal('Mars');
    expect(await nameAfter(() => link.firstChild.removeAttribute('title'))).to.equal('#moon');
    expect(await nameAfter(() => link.setAttribute('href', '#mars'))).to.equal('#mars');
    expect(await nameAfter(() => (link.title = 'Venus'))).to.equal(null);
    expect(await nameAfter(() => link.setAttribute('aria-label', 'Mine'))).to.equal('Mine');
    expect(await nameAfter(() => link.removeAttribute('title'))).to.equal('Mine');
  });

  it('has a ring round the meshes that a group repeats', async () => {
    const scene = await mount(`<button>Before</button><gl-scene ${FRONT}>
      <gl-group id="moon">${plane('', 'scale="0.5"')}</gl-group>
      <a href="#moon"><gl-group src="#moon" position="0.5 0 0"></gl-group></a></gl-scene>`);
    document.querySelector('button').focus();
    await press('Tab');
    const ring = scene.shadowRoot.querySelector('[part=link-focus]');
    expectClose([ring.offsetLeft + ring.offsetWidth / 2], [place(0.5, 0)[0]], 1);
  });
});
