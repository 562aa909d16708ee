import { srgb } from '../models/show.js';
import { expect, expectColor, expectSamePixels, mount, pixelAt } from '../support/index.js';
import { at, BLUE, front, GREEN, imageOf, RED, WHITE } from './stage.js';

const QUARTERS = imageOf([
  ['red', 'lime'],
  ['blue', 'white'],
]);
const textured = (textures, mesh = '', scene = '') =>
  front(`<gl-mesh shape="plane" scale="2" shading="unlit" ${mesh}>${textures}</gl-mesh>`, scene);
const texture = (src, attributes = '') =>
  `<gl-texture src="${src}" ${attributes} mag-filter="nearest"></gl-texture>`;
const solid = (color, attributes) => texture(imageOf([[color]]), attributes);

function expectRow(scene, y, colors) {
  colors.forEach((color, k) => expectColor(at(scene, ((k + 0.5) / colors.length) * 2 - 1, y), color));
}

describe('textures', () => {
  it('stands upright, with 0 0 at the bottom left unless origin says otherwise', async () => {
    expectRow(await textured(texture(QUARTERS)), 0.5, [RED, GREEN]);
    expectRow(await textured(texture(QUARTERS, 'origin="top-left"')), 0.5, [BLUE, WHITE]);
  });

  it('shows a colour as CSS does, and multiplies color only where that is set', async () => {
    expectColor(at(await textured(solid('#3366cc')), 0, 0), [51, 102, 204]);
    expectColor(at(await textured(solid('#3366cc'), 'color="1 0.5 0"', 'gamma="off"'), 0, 0), [51, 51, 0]);
  });

  it('wraps by repeat, clamp and mirror, separately in s and t', async () => {
    expectRow(await textured(texture(QUARTERS, 'repeat="2 1"')), 0.5, [RED, GREEN, RED, GREEN]);
    expectRow(await textured(texture(QUARTERS, 'repeat="2 1" wrap="CLAMP_TO_EDGE"')), 0.5, [
      RED,
      GREEN,
      GREEN,
      GREEN,
    ]);
    expectRow(await textured(texture(QUARTERS, 'repeat="2" wrap="mirror clamp"')), 0.25, [
      RED,
      GREEN,
      GREEN,
      RED,
    ]);
  });

  it('moves by an offset that follows time', async () => {
    const scene = await textured(texture(QUARTERS, 'offset="t 0"'), '', 'paused');
    scene.time = 0.5;
    await scene.ready;
    expectRow(scene, 0.5, [GREEN, RED]);
  });

  for (const [wrap, colors] of [
    ['repeat', [GREEN, RED]],
    ['mirror', [GREEN, GREEN]],
    ['clamp', [GREEN, GREEN]],
  ])
    it(`keeps the fraction of an offset after a year, with wrap="${wrap}"`, async () => {
      expectRow(
        await textured(texture(QUARTERS, `offset="t 0" wrap="${wrap}"`), '', 'paused time="31536000.5"'),
        0.5,
        colors,
      );
    });

  it('blends between texels with the linear filter', async () => {
    const scene = await textured(texture(imageOf([['black', 'white']]), 'mag-filter="linear" wrap="clamp"'));
    expectColor(at(scene, 0.2, 0), Array(3).fill(srgb(0.7)), 2);
  });

  it('reads the mipmap level that the size on screen asks for', async () => {
    // 256 texels on 100 pixels, `repeat` times.
    const level = async (repeat, filter) =>
      at(
        await textured(
          `<gl-texture pattern="mip-levels" repeat="${repeat}" min-filter="${filter}"></gl-texture>`,
        ),
        0,
        0,
      );
    const [first, third, fifth] = [
      await level(100 / 256, 'nearest-mipmap-nearest'),
      await level(400 / 256, 'nearest-mipmap-nearest'),
      await level(1600 / 256, 'nearest-mipmap-nearest'),
    ];
    expect(new Set([first, third, fifth].map(String)).size).to.equal(3);
    expectColor(await level(1600 / 256, 'linear'), first);
    expectColor(
      at(await textured('<gl-texture pattern="checker" repeat="64"></gl-texture>'), 0, 0),
      // Half of the light is white's, and half that of #333.
      Array(3).fill(srgb((1 + 0.0331) / 2)),
      2,
    );
  });

  it('keeps to an atlas region, with no bleeding, and repeats within it', async () => {
    const atlas = imageOf(
      [
        ['red', 'lime', 'black'],
        ['blue', 'white', 'black'],
      ],
      5,
    );
    const one = await textured(texture(atlas, 'region="0 5 5 5" mag-filter="linear"'));
    for (const [x, y] of [
      [-0.98, -0.98],
      [0.98, 0.98],
      [0, 0],
    ])
      expectColor(at(one, x, y), BLUE);
    expectRow(await textured(texture(atlas, 'region="0 0 10 5" repeat="2 1"')), 0, [RED, GREEN, RED, GREEN]);
  });

  it('combines several in order', async () => {
    const combined = async (second) => at(await textured(solid('#cc6600') + second, '', 'gamma="off"'), 0, 0);
    expectColor(await combined(solid('#80ff80')), [102.4, 102, 0]);
    expectColor(await combined(solid('#003366', 'blend="add"')), [204, 153, 102]);
    expectColor(await combined(solid('blue', 'blend="over" opacity=".25"')), [153, 76.5, 63.75]);
    expectColor(await combined(solid('transparent', 'blend="over"')), [204, 102, 0]);
    expectColor(await combined(solid('black', 'hidden')), [204, 102, 0]);
  });

  it('shows what is behind holes, with no dark fringe', async () => {
    const cutOut = `<gl-mesh shape="plane" scale="2" shading="unlit">${texture(imageOf([['red', 'transparent']]), 'mag-filter="linear" wrap="clamp"')}</gl-mesh>`;
    const scene = await front(
      `${cutOut}<gl-mesh shape="plane" scale="2" position="0 0 -1" shading="unlit" color="white">`,
    );
    expectColor(at(scene, -0.8, 0), RED);
    expectColor(at(scene, 0, 0), [255, 127.5, 127.5], 2);
    expectColor(at(scene, 0.8, 0), WHITE);
  });

  it('draws meshes with equal textures in one call, and follows a change to one of them', async () => {
    const mesh = (x) => `<gl-mesh position="${x} 0 0" scale=".8" shading="unlit">${solid('red')}</gl-mesh>`;
    const scene = await front(mesh(-0.5) + mesh(0.5));
    expect(scene.stats.drawCalls).to.equal(1);
    scene.querySelector('gl-texture').src = imageOf([['blue']]);
    await scene.ready;
    expectRow(scene, 0, [BLUE, RED]);
  });

  it('follows a script that keeps changing its numbers, as a fresh scene would show them', async () => {
    const markup = (now) =>
      texture(
        QUARTERS,
        Object.entries(now)
          .map(([name, value]) => `${name}="${value}"`)
          .join(' '),
      );
    const scene = await textured(markup({}));
    const now = {};
    for (const [name, value] of [
      ['offset', '.1 0'],
      ['offset', '.5 .2'],
      ['repeat', '2 3'],
      ['opacity', '.5'],
      ['region', '0 0 2 1'],
      ['region', '0 1 2 1'],
      ['offset', '.7 0'],
      ['wrap', 'clamp'],
      ['offset', '.2 0'],
      ['offset', 'random(0) 0'],
      ['repeat', '3'],
      ['repeat', '1'],
      ['offset', '0 0'],
    ]) {
      scene.querySelector('gl-texture').setAttribute(name, (now[name] = value));
      await scene.ready;
      expectSamePixels(scene, await textured(markup(now)));
    }
  });

  it('slides one of two equal textures alone, and keeps those that slide together in one call', async () => {
    const mesh = (y) =>
      `<gl-mesh shape="plane" position="0 ${y} 0" scale="2 1 1" shading="unlit">${texture(imageOf([['red', 'lime']]))}</gl-mesh>`;
    const scene = await front(mesh(0.5) + mesh(-0.5));
    const textures = scene.querySelectorAll('gl-texture');
    for (const x of [0.25, 0.5, 1]) {
      for (const each of textures) each.offset = [x, 0];
      await scene.ready;
      expect(scene.stats.drawCalls).to.equal(1);
    }
    for (const x of [0.1, 0.2, 0.5]) {
      textures[0].offset = [x, 0];
      await scene.ready;
    }
    expectRow(scene, 0.5, [GREEN, RED]);
    expectRow(scene, -0.5, [RED, GREEN]);
  });

  for (const pattern of ['checker', 'grid', 'uv', 'bricks'])
    it(`has the pattern ${pattern}`, async () => {
      const scene = await mount(
        `<gl-scene width="128" height="128" eye="0 0 1"><gl-mesh shape="plane" shading="unlit"><gl-texture pattern="${pattern}">`,
      );
      const seen = new Set(Array.from({ length: 128 }, (_, x) => `${pixelAt(scene, x, 55)}`));
      expect(seen.size).to.be.above(2);
    });
});
