import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  mountAll,
  pixelAt,
  readPixels,
  ready,
} from '../support/index.js';
import { boxOf, drag, expectNear, isBlue, isRed } from './support.js';

/** 400 pixels square, with the cube from 100 to 300. The data's y runs to the right, z up, and x at the reader. */
const FRONT = 'width="400" height="400" eye="0 0 5" projection="orthographic" frustum="-1 1 -1 1"';
const SIZE = 'width="400" height="300"';
const UNLIKE = 'x="0 1" y="0 1000" z="-0.01 0.01"';
const RED = 'color="red" shading="unlit"';

const textsOf = (scene, role = '') => [...scene.shadowRoot.querySelectorAll(`[part=axes] text${role}`)];
const wordsOf = (scene, role) => textsOf(scene, role).map((text) => text.textContent);

/** The ranges of the first axes, from their model matrix, in a scene with z up. */
function rangesOf(scene) {
  const axes = scene.querySelector('gl-axes');
  const probe = axes.appendChild(document.createElement('gl-mesh'));
  probe.count = 0;
  const { model } = probe.matrices;
  probe.remove();
  return [0, 1, 2].map((k) =>
    [-0.5, 0.5].map((side) => +(+(side - model[12 + k]).toFixed(12) / model[5 * k]).toPrecision(9) + 0),
  );
}

const fitted = async (content, axes = '') =>
  rangesOf(
    await mount(`<gl-scene up="0 0 1" paused ${SIZE}><gl-axes ${axes}>${content}</gl-axes></gl-scene>`),
  );

/** The corners of the ink of a text, which may be turned. */
function cornersOf(text) {
  const { x, width } = text.getBBox();
  const [baseline, size] = [text.y.baseVal[0].value, +text.getAttribute('font-size')];
  const [top, bottom] = [baseline - 0.72 * size, baseline];
  return [
    [x, top],
    [x + width, top],
    [x + width, bottom],
    [x, bottom],
  ].map((point) => new DOMPoint(...point).matrixTransform(text.getCTM()));
}

const isApart = (a, b) =>
  [a, b].some((corners) =>
    [1, 3].some((k) => {
      const along = ({ x, y }) => x * (corners[k].x - corners[0].x) + y * (corners[k].y - corners[0].y);
      const [p, q] = [a.map(along), b.map(along)];
      return Math.max(...p) < Math.min(...q) || Math.max(...q) < Math.min(...p);
    }),
  );

function expectLegible(scene, where) {
  const texts = textsOf(scene);
  const boxes = texts.map(cornersOf);
  boxes.forEach((box, k) => {
    const name = `${where}: ${texts[k].textContent}`;
    expect(
      box.every(({ x, y }) => x >= 0 && y >= 0 && x <= scene.clientWidth && y <= scene.clientHeight),
      name,
    ).to.equal(true);
    expect(
      boxes.slice(0, k).every((other) => isApart(box, other)),
      name,
    ).to.equal(true);
  });
}

describe('<gl-axes>', () => {
  describe('maps its ranges onto the unit cube', () => {
    it('with z up, and each number beside its place', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes ${UNLIKE}>
        <gl-mesh position="0.5 750 0.005" scale="0.2 100 0.002" ${RED}></gl-mesh></gl-axes></gl-scene>`);
      expectNear(boxOf(scene, isRed), [240, 140, 260, 160], 1);
      const at = (word) => textsOf(scene).find((text) => text.textContent === word);
      expect(+at('600').getAttribute('x')).to.be.closeTo(220, 0.2);
      expect(+at('−0.005').getAttribute('y') - 0.35 * 12).to.be.closeTo(250, 0.2);
      expect(wordsOf(scene, '.title')).to.deep.equal(['y', 'z']);
    });

    it('the other way for a range that is written from high to low', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes x="0 1" y="10 0" z="0 10">
        <gl-mesh position="0.5 2 5" scale="0.1" ${RED}></gl-mesh></gl-axes></gl-scene>`);
      expectNear(boxOf(scene, isRed), [250, 190, 270, 210], 1);
    });

    it('alike under any up and handedness', async () => {
      const content = `<gl-axes x="0 1" y="0 2" z="0 3"><gl-arrow to="1 1 3" color="red"></gl-arrow>
        <gl-mesh shape="sphere" position="0.9 0.2 1" scale="0.2"></gl-mesh>
        <gl-mesh surface="u 2*v u*v"></gl-mesh></gl-axes>`;
      const kinds = [
        '',
        'up="0 0 1"',
        'up="-2 0 0"',
        'up="1 2 3"',
        'handedness="left"',
        'handedness="left" up="0 0 1"',
      ];
      const page = await mountAll(
        kinds.map((kind) => `<gl-scene ${SIZE} ${kind}>${content}</gl-scene>`).join(''),
      );
      const [first, ...others] = page.children;
      for (const other of others) {
        expectSamePixels(readPixels(other, 'white'), readPixels(first, 'white'), {
          tolerance: 24,
          outliers: 120,
        });
        expect(wordsOf(other)).to.deep.equal(wordsOf(first));
      }
    });

    it('again when a range, the time or up changes', async () => {
      const scene = await mount(`<gl-scene ${FRONT} paused><gl-axes x="0 1" y="t, t + 10" z="0 10">
        <gl-mesh position="0.5 5 5" scale="0.1" ${RED}></gl-mesh></gl-axes></gl-scene>`);
      scene.time = 2;
      scene.firstElementChild.z = [0, 20];
      await scene.ready;
      expectNear(boxOf(scene, isRed), [150, 240, 170, 260], 1);
      expect(wordsOf(scene)).to.include.members(['12', '15']);
      scene.up = '0 -1 0';
      await scene.ready;
      expectNear(boxOf(scene, isRed), [150, 240, 170, 260], 1);
    });
  });

  describe('cuts off what lies outside', () => {
    it('in the picture, for picking and for labels', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes x="-1 1" y="-1 1" z="-1 1">
        <gl-mesh id="fold" vertices="0 0 -5, 0 0 5, 0 9 0, 3 -9 -9, 3 9 -9, 3 0 9" ${RED}></gl-mesh>
        <gl-label position="0 1 1">in</gl-label><gl-label position="0 1.1 0">out</gl-label></gl-axes></gl-scene>`);
      expectNear(boxOf(scene, isRed), [200, 100, 300, 300], 1);
      expectNear((await scene.pick(250, 200)).point, [0.25, 0, 0]);
      expect(await scene.pick(150, 200)).to.equal(null);
      expect(await scene.pick(320, 200)).to.equal(null);
      const labels = [...scene.querySelectorAll('gl-label')];
      expect(labels.map((label) => getComputedStyle(label).visibility)).to.deep.equal(['visible', 'hidden']);
    });

    it('and shows the inside of a solid that it has opened', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes x="0 1" y="0 1" z="0 1">
        <gl-mesh position="1 0.5 0.5" scale="1 0.2 0.2" ${RED}></gl-mesh></gl-axes></gl-scene>`);
      expectNear(boxOf(scene, isRed), [180, 180, 220, 220], 1);
    });

    it('but shows a marker whole or not at all', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes ${UNLIKE}>
        <gl-mesh shape="sphere" position="1 1000 0.01" scale="0.2" ${RED}></gl-mesh>
        <gl-mesh shape="sphere" position="0.5 -10 0" scale="0.2" color="blue" shading="unlit"></gl-mesh></gl-axes></gl-scene>`);
      expectNear(boxOf(scene, isRed), [280, 80, 320, 120], 1);
      expect(countPixels(scene, isBlue)).to.equal(0);
      expect((await scene.pick(310, 90)).element).to.equal(scene.querySelector('gl-mesh'));
      expect(await scene.pick(110, 200)).to.equal(null);
    });
  });

  it('draws see-through meshes over its walls', async () => {
    const scene = await mount(`<gl-scene ${FRONT}><gl-axes x="0 1" y="0 1" z="0 1">
      <gl-mesh position="0.5 0.3 0.3" scale="0.1" opacity="0.5" ${RED}></gl-mesh></gl-axes></gl-scene>`);
    const picture = readPixels(scene, 'white');
    const [red, green, blue] = pixelAt(picture, 130, 130);
    expectColor(pixelAt(picture, 165, 245), [(255 + red) / 2, green / 2, blue / 2], 2);
  });

  it('draws rods and arrows as they are between the same points of the cube', async () => {
    const content = (from, to) => `<gl-arrow from="${from}" to="${to}" radius="0.015" color="red"></gl-arrow>
      <gl-group position="0 0 0"><gl-mesh shape="cylinder" from="${from}" to="${to}" radius="0.01" ${RED}></gl-mesh></gl-group>`;
    const page = await mountAll(`
      <gl-scene ${FRONT}><gl-axes ${UNLIKE} kind="cross">${content('0.2 200 -0.008', '0.7 900 0.004')}</gl-axes></gl-scene>
      <gl-scene ${FRONT}>${content('-0.3 -0.4 -0.3', '0.4 0.2 0.2')}</gl-scene>`);
    const [inside, plain] = page.children;
    expectNear(boxOf(inside, isRed), boxOf(plain, isRed), 1);
    expect(countPixels(inside, isRed) / countPixels(plain, isRed)).to.be.closeTo(1, 0.03);
  });

  it('draws an arrow twice as thick in a cross, whose axis would hide it', async () => {
    const scene = await mount(`<gl-scene ${FRONT}><gl-axes x="-1 1" y="-1 1" z="-1 1">
      <gl-arrow from="0 0 0.5" to="0 1 0.5" color="red"></gl-arrow></gl-axes></gl-scene>`);
    const thickness = () =>
      Array.from({ length: 20 }, (_, k) => pixelAt(scene, 220, 140 + k)).filter(isRed).length;
    expect(thickness()).to.equal(2);
    scene.querySelector('gl-axes').kind = 'cross';
    await scene.ready;
    expect(thickness()).to.equal(4);
  });

  describe('fits a range that is left out', () => {
    it('to round numbers, at any size', async () => {
      for (const [content, ranges, axes] of [
        [
          '<gl-mesh surface="u v sin(u)*cos(v)" u="-3 3" v="-3 3"></gl-mesh>',
          [
            [-3, 3],
            [-3, 3],
            [-1, 1],
          ],
        ],
        [
          '<gl-mesh shape="sphere" count="300" position="2001+i/20, 1e9*i, 1e-9*i"></gl-mesh>',
          [
            [2000, 2016],
            [0, 3e11],
            [0, 3e-7],
          ],
        ],
        [
          '<gl-arrow from="1 0 4" to="2 0 4"></gl-arrow>',
          [
            [1, 2],
            [-1, 1],
            [2, 6],
          ],
        ],
        [
          '<gl-mesh count="10" position="i i 0"></gl-mesh>',
          [
            [0, 4],
            [0, 4],
            [-1, 1],
          ],
          'x="0 4"',
        ],
        [
          '',
          [
            [-1, 1],
            [-1, 1],
            [-1, 1],
          ],
        ],
      ])
        expect(await fitted(content, axes), content).to.deep.equal(ranges);
    });

    it('to a handle, but not to what follows it', async () => {
      const scene = await mount(`<gl-scene up="0 0 1" ${SIZE}><gl-axes><gl-mesh surface="u v u*v"></gl-mesh>
        <gl-handle name="P" value="3 1 1"></gl-handle><gl-arrow from="P" to="9P"></gl-arrow></gl-axes></gl-scene>`);
      const handle = scene.querySelector('gl-handle');
      const before = wordsOf(scene);
      handle.value = [2, 1, 1];
      await scene.ready;
      expect(wordsOf(scene)).to.deep.equal(before);
      handle.value = [2, 1, 80];
      await scene.ready;
      expect(wordsOf(scene)).to.include('80');
      expect(rangesOf(scene)).to.deep.equal([
        [0, 2],
        [0, 1],
        [0, 80],
      ]);
    });

    it('to a new graph, wherever its handle was on the old one', async () => {
      const scene =
        await mount(`<gl-scene up="0 0 1" ${SIZE}><gl-axes><gl-mesh id="g" equation="z = 50x"></gl-mesh>
        <gl-handle name="P" value="1 1" on="g"></gl-handle><gl-mesh position="P"></gl-mesh></gl-axes></gl-scene>`);
      scene.querySelector('#g').equation = 'z = 2';
      await scene.ready;
      expect(rangesOf(scene)[2]).to.deep.equal([1, 3]);
    });

    it('past a pole, but to the top of a narrow peak', async () => {
      const heights = async (formula) =>
        (
          await fitted(`<gl-mesh surface="u, v, ${formula}" u="-10 10" v="-10 10" show="contours"></gl-mesh>`)
        )[2];
      expect(await heights('1000*exp(-u*u - v*v)')).to.deep.equal([0, 1000]);
      expect((await heights('100/(u*u + v*v)'))[1]).to.be.within(5, 20);
      expect((await heights('tan(u)')).map(Math.abs).every((end) => end > 2 && end <= 10)).to.equal(true);
    });

    it('to the whole of a motion, and to each new formula', async () => {
      const page = await mountAll(`<gl-scene up="0 0 1" paused ${SIZE}><gl-axes>
        <gl-mesh surface="u v a*u*sin(t)"></gl-mesh></gl-axes></gl-scene><gl-slider name="a" max="9" value="2"></gl-slider>`);
      const [scene, slider] = page.children;
      const { eye } = scene.camera;
      const before = wordsOf(scene);
      scene.time = 1;
      await scene.ready;
      expect(wordsOf(scene)).to.deep.equal(before);
      drag(slider, 6);
      await scene.ready;
      expect(scene.camera.eye).to.deep.equal(eye);
      expect(wordsOf(scene)).to.include('6');
      scene.querySelector('gl-mesh').surface = 'u v u/1000';
      await scene.ready;
      expect(wordsOf(scene)).to.include('0.0010');
      expect(rangesOf(scene)[2]).to.deep.equal([0, 0.001]);
    });
  });

  describe('writes', () => {
    const LONG =
      'x="-1000 1000" y="0 1e7" z="0 0.0003" titles="Distance from the sun (km), Body mass (g), f(x, y)"';

    it('no text on another or past the edge, from any side', async () => {
      for (const kind of ['box', 'cross']) {
        const scene = await mount(
          `<gl-scene width="320" height="240"><gl-axes kind="${kind}" ${LONG}></gl-axes></gl-scene>`,
        );
        expect(wordsOf(scene, '.title')).to.have.length(3);
        for (let k = 0; k < 24; k++) {
          expectLegible(scene, `${kind} ${scene.direction}`);
          expect(wordsOf(scene, '.tick').length).to.be.at.least(2);
          scene.direction = [Math.cos(k * 2.4), (k % 6) * 0.6 - 1.8, Math.sin(k * 2.4)];
          scene.reframe();
          await scene.ready;
        }
      }
    });

    it('round numbers, powers of ten and fractions of π', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes></gl-axes></gl-scene>`);
      for (const [range, words] of [
        ['0.1 0.7', '0.1 0.2 0.3 0.4 0.5 0.6 0.7'],
        ['1990 2020', '1990 1995 2000 2005 2010 2015 2020'],
        ['-2e9 2e9', '−2×10⁹ −1×10⁹ 0 1×10⁹ 2×10⁹'],
        ['-pi pi', '−π −π/2 0 π/2 π'],
      ]) {
        scene.firstElementChild.z = range;
        await scene.ready;
        expect(wordsOf(scene, '.tick').join(' ')).to.contain(words);
      }
    });

    it('titles as text, in the font and colour of the page', async () => {
      const scene = await mount(`<div style="color: rgb(0, 128, 0); font: 20px monospace"><gl-scene ${SIZE}>
        <gl-axes titles="<b>a</b>; 1,5 m; f(x, y)"></gl-axes></gl-scene></div>`);
      expect(wordsOf(scene, '.title')).to.deep.equal(['<b>a</b>', '1,5 m', 'f(x, y)']);
      const { fill, fontFamily, fontSize } = getComputedStyle(textsOf(scene, '.tick')[0]);
      expect([fontFamily, fontSize]).to.deep.equal(['monospace', '15px']);
      expect(['rgb(0, 128, 0)', 'currentcolor']).to.include(fill);
      const saved = await createImageBitmap(await scene.toBlob());
      expect(countPixels(saved, ([r, g, , a]) => a > 127 && g > 100 && r < 20)).to.be.above(200);
      scene.firstElementChild.hidden = true;
      await scene.ready;
      expect(wordsOf(scene)).to.deep.equal([]);
      expect(countPixels(scene)).to.equal(0);
    });

    it('faintly where the content hides a cross', async () => {
      const scene = await mount(`<gl-scene ${FRONT}><gl-axes kind="cross" x="-4 4" y="-4 4" z="-4 4">
        <gl-mesh position="2 2 0" scale="1 3 1"></gl-mesh></gl-axes></gl-scene>`);
      const faint = textsOf(scene).filter((text) => getComputedStyle(text).opacity < 1);
      expect(faint.map((text) => text.textContent)).to.deep.equal(['2']);
    });

    it('on a view too', async () => {
      const page = await mountAll(`<gl-scene id="a" ${SIZE}><gl-axes ${UNLIKE}></gl-axes></gl-scene>
        <gl-view for="a" ${FRONT}></gl-view>`);
      expect(wordsOf(page.lastElementChild, '.title')).to.deep.equal(['y', 'z']);
    });

    it('the texts of a column in place of the numbers that they count as', async () => {
      const page = await mountAll(`<gl-scene ${FRONT}><gl-axes x="0 1" y="-0.5 3.5" z="10 20">
        <gl-group data="#classes"><gl-mesh position="0.5 class Books - 1"></gl-mesh></gl-group></gl-axes></gl-scene>
        <pre id="classes">Class,Books\nRed,13\nBlue,15\nRed,17\nGold,19</pre>`);
      const [scene, table] = page.children;
      const [group, mesh] = scene.querySelectorAll('gl-group, gl-mesh');
      const names = () =>
        textsOf(scene, '.tick')
          .filter((text) => /^\p{L}/u.test(text.textContent))
          .map((text) => `${text.textContent} ${Math.round(text.getAttribute('x'))}`);
      expect(names()).to.eql(['Red 125', 'Blue 175', 'Gold 225']);
      table.textContent = 'Class,Books\nOak,13\nElm,15';
      await ready(page);
      expect(names()).to.eql(['Oak 125', 'Elm 175']);
      for (const [outer, inner, expected] of [
        ['0.5 Class 15', '0 0.2 0', ['Oak 125', 'Elm 175']],
        ['0 1 0', '0.5 Class 15', []],
        [null, '0.5 Class + 1 15', []],
      ]) {
        [group.position, mesh.position] = [outer, inner];
        await ready(page);
        expect(names(), inner).to.eql(expected);
      }
    });

    it('a legend in the units of what is coloured', async () => {
      const scene = await mount(`<gl-scene width="640" height="320"><gl-axes>
        <gl-mesh count="40" position="i i i"></gl-mesh></gl-axes></gl-scene>`);
      const mesh = scene.querySelector('gl-mesh');
      const fills = () =>
        [...scene.shadowRoot.querySelectorAll('rect')].map((rect) => rect.getAttribute('fill'));
      for (const [color, words, first] of [
        ['viridis((i - 10)/30)', 'i 10 20 30 40', 'rgb(68 1 84)'],
        ['viridis(1 - sqrt(i)*1e-1) / 50%', 'sqrt(i) 0 5 10', 'rgb(253 231 37)'],
        ['palette(i%3)', 'i%3 0 1 2', 'rgb(59 118 214)'],
        ['red', '', undefined],
      ]) {
        mesh.color = color;
        await scene.ready;
        expect(wordsOf(scene, '.legend').join(' ')).to.equal(words);
        expect(fills()[0]).to.equal(first);
        expectLegible(scene, color);
      }
      Object.assign(mesh, { title: 'Males', color: 'palette(1)' });
      await scene.ready;
      expect([wordsOf(scene, '.legend'), fills()]).to.deep.equal([['Males'], ['rgb(232 129 12)']]);
    });
  });

  it('tells of a range with no length, of a fourth title, and of copies', async () => {
    expectProblem(
      await mount('<gl-scene><gl-group count="2"><gl-axes></gl-axes></gl-group></gl-scene>'),
      'copied-axes',
    );
    expectProblem(await mount('<gl-scene><gl-axes x="2 2"></gl-axes></gl-scene>'), 'empty-range');
    expectProblem(
      await mount('<gl-scene><gl-axes titles="Body mass Age Height"></gl-axes></gl-scene>'),
      'too-many-titles',
    );
  });
});
