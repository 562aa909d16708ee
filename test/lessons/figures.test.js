import { expect, pixelAt, expectColor } from '../support/index.js';
import { mountFigure, pages } from './pages.js';
import { add, dot, subtract, times, unit } from './reference/algebra.js';
import { compare } from './reference/compare.js';

const COMPARED_PAGES = [
  'transforms',
  'projection',
  'motion',
  'light-and-texture',
  'left-handed',
  'blending',
  'hierarchies',
];
/** The first shows a built-in pattern, the second has a test of its own below, and the reference knows no copies of groups. */
const LEFT_OUT = ['mip-levels', 'classroom-shader', 'hand', 'moons'];
/** The share of pixels that may differ. SwiftShader's coordinates drift on a floor with 60 repeats. */
const outliers = (scene) => (scene.querySelector('gl-texture') ? 0.015 : 0.003);

/** Replaces what the reference cannot know: the random numbers, the default lights and the overlays. */
function makePredictable(figure) {
  let call = 0;
  const spread = (_, range) => `mix(${range}, mod((i + 1) * sqrt(${++call}.3), 1))`;
  figure.innerHTML = figure.innerHTML.replace(/random\((.*?)\)/g, spread).replaceAll('pick(', 'nth(i, ');
  const scene = figure.querySelector('gl-scene');
  if (!scene.querySelector('gl-light')) scene.insertAdjacentHTML('beforeend', '<gl-light></gl-light>');
  for (const element of figure.querySelectorAll('gl-scene, gl-mesh')) element.removeAttribute('show');
  for (const probe of figure.querySelectorAll('gl-probe')) probe.remove();
}

function setInput(figure, name, value) {
  const input = figure.querySelector(`[name=${name}]`);
  if (input.type === 'checkbox') input.toggleAttribute('checked', value);
  else if (input.options) [...input.options].find((option) => option.value === value).defaultSelected = true;
  else input.setAttribute('value', value);
}

const mountPredictable = (page, id, { time, ...inputs } = {}) =>
  mountFigure(page, id, (figure) => {
    makePredictable(figure);
    if (time) figure.querySelector('gl-scene').setAttribute('time', time);
    for (const [name, value] of Object.entries(inputs)) setInput(figure, name, value);
  });

async function expectReference(scene, light) {
  const { compared, wrong, example } = await compare(scene, scene, light);
  expect(compared, 'pixels of meshes').to.be.above(50);
  expect(wrong, `wrong pixels among ${compared} (${example})`).to.be.at.most(outliers(scene) * compared);
}

for (const page of COMPARED_PAGES) {
  describe(`The figures of ${page}.html match the reference`, () => {
    for (const { id } of pages[page].querySelectorAll('figure')) {
      if (!LEFT_OUT.includes(id)) it(id, async () => expectReference(await mountPredictable(page, id)));
    }
  });
}

describe('Figures match the reference at other settings', () => {
  const SETTINGS = [
    ['transforms', 'normal-arrows', { rule: 'model', height: 0.15, angle: 30, move: 0.5 }],
    ['projection', 'near-below-zero', { near: 0 }],
    ['projection', 'orthographic-matrix', { right: 2, far: 9 }],
    ['projection', 'view-volume', { fov: 25, near: 3.6, far: 7 }],
    ['motion', 'three-motions', { time: 5 }],
    ['motion', 'three-motions', { time: 9 }],
    ['light-and-texture', 'wrap-each-way', { across: 'clamp', along: 'repeat' }],
    ['light-and-texture', 'wrap-each-way', { across: 'repeat', along: 'mirror' }],
    ['left-handed', 'cube', { testing: false }],
    ['left-handed', 'cube', { faces: 'both' }],
    ['left-handed', 'cube', { faces: 'back' }],
    ['left-handed', 'cube', { testing: false, faces: 'both' }],
    ['blending', 'factors', { source: 'one', destination: 'one-minus-src-color' }],
    ['blending', 'factors', { source: 'one-minus-dst-color', destination: 'zero' }],
  ];
  for (const [page, id, settings] of SETTINGS) {
    it(`${id} with ${JSON.stringify(settings)}`, async () =>
      expectReference(await mountPredictable(page, id, settings)));
  }
});

describe('Figures that stand side by side differ by more than the comparison allows', () => {
  const PAIRS = [
    ['transforms', 'turn-then-scale', 'scale-then-turn'],
    ['transforms', 'normals-left-alone', 'inverse-transpose'],
    ['projection', 'orthographic', 'perspective'],
    ['light-and-texture', 'ambient', 'specular'],
    ['light-and-texture', 'mag-nearest', 'mag-linear'],
    ['light-and-texture', 'linear', 'linear-mipmap-linear'],
    ['light-and-texture', 'linear-mipmap-nearest', 'nearest-mipmap-nearest'],
    ['light-and-texture', 'wrap-repeat', 'wrap-mirror'],
    ['blending', 'sorted', 'unsorted'],
  ];
  for (const [page, first, second] of PAIRS) {
    it(`${first} and ${second}`, async () => {
      const drawn = await mountFigure(page, first);
      const { compared, wrong } = await compare(drawn, await mountFigure(page, second));
      expect(wrong).to.be.above(outliers(drawn) * compared);
    });
  }
});

describe('What the lessons say of their figures', () => {
  it('the classroom shader has a floor under diffuse, one view vector and an untinted ambient term', async () => {
    function light({ lights: [sun, ambient], camera }, mesh, position, n, base) {
      const l = unit(sun.position);
      const h = unit(add(l, unit(subtract(camera.eye, camera.target))));
      const glint = 0.7 * Math.max(dot(n, h), 0) ** 20;
      return add(times(base, Math.max(dot(n, l), 0.1)), add(ambient.color, [glint, glint, glint]));
    }
    await expectReference(await mountFigure('light-and-texture', 'classroom-shader'), light);
  });

  it('the centre of the diffuse ball has a red of 118', async () => {
    expectColor(pixelAt(await mountFigure('light-and-texture', 'diffuse')), [118], 2);
  });

  it('thirty cubes and thirty pyramids take two draw calls', async () => {
    const { stats } = await mountFigure('transforms', 'cubes-and-pyramids');
    expect(stats).to.include({ drawCalls: 2, triangles: 30 * 12 + 30 * 6 });
  });

  it('the random cubes spread out to ±20 on every axis', async () => {
    const { min, max } = (await mountFigure('transforms', 'thirty-cubes')).querySelector('gl-mesh').bounds;
    for (const reach of [...times(min, -1), ...max]) expect(reach).to.be.within(12, 20 + Math.sqrt(3));
  });
});
