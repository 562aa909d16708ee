import { expectNear } from '../classroom/support.js';
import { countPixels, expect, mount, mountAll, readPixels } from '../support/index.js';
import { box, change, stlUrl } from './support.js';

const SIZE = 'width="320" height="240"';
const PART = () => `src="${stlUrl(box([10, 0, -5], [133.45, 60, -2.5]))}"`;

const layerOf = (scene) => scene.shadowRoot.querySelector('[part=dimensions]');
const textsOf = (scene) => [...layerOf(scene).querySelectorAll('text')];
const wordsOf = (scene) =>
  textsOf(scene)
    .map((text) => text.textContent)
    .sort();

/** The points of each line, and those of each arrow. */
const shapesOf = (scene) =>
  [...layerOf(scene).querySelectorAll('path')].map((path) =>
    path
      .getAttribute('d')
      .split('M')
      .slice(1)
      .map((shape) => shape.match(/-?[\d.]+/g).map(Number)),
  );

const measured = (mesh, more = '') =>
  mount(`<gl-scene ${SIZE} ${more}><gl-mesh show="dimensions" ${mesh}></gl-mesh></gl-scene>`);

describe('show="dimensions"', () => {
  it("gives a model's lengths in its file's units, with the scene's unit", async () => {
    for (const more of ['', 'fit', 'fit scale="3" rotation="-90 0 20"', 'cut="x > 50"'])
      expect(wordsOf(await measured(`${PART()} ${more}`, 'unit="mm"')), more).to.eql([
        '123.45 mm',
        '2.5 mm',
        '60 mm',
      ]);
  });

  it("gives a shape's in its parent's, and follows changes", async () => {
    const scene = await mount(`<gl-scene ${SIZE} paused><gl-group scale="5">
      <gl-mesh show="dimensions" scale="0.04 0.02+min(t,0.01) 0.012347" rotation="0 10 0"></gl-mesh></gl-group></gl-scene>`);
    const mesh = scene.querySelector('gl-mesh');
    expect(wordsOf(scene)).to.eql(['0.01235', '0.02', '0.04']);
    await change(scene, scene, 'time', 0.01);
    await change(scene, scene, 'unit', '<b>m');
    await change(scene, mesh, 'shape', 'plane');
    expect(wordsOf(scene)).to.eql(['0.03 <b>m', '0.04 <b>m']);
    await change(scene, mesh, 'show', null);
    expect([wordsOf(scene), shapesOf(scene)]).to.eql([[], [[], [], []]]);
  });

  it('draws a front view as a draughtsman does', async () => {
    // The box runs from 110 to 210 across, and from 95 to 145 down.
    const scene = await measured(
      'scale="2 1 3"',
      'eye="0 0 9" projection="orthographic" frustum="-3.2 3.2 -2.4 2.4"',
    );
    expect(wordsOf(scene)).to.eql(['1', '2']);
    const [lines, arrows] = shapesOf(scene);
    expect(lines).to.include.deep.members([
      [110, 149, 110, 169],
      [210, 149, 210, 169],
      [106, 95, 86, 95],
      [106, 145, 86, 145],
    ]);
    expect(arrows.map((arrow) => arrow.slice(0, 2))).to.have.deep.members([
      [110, 165],
      [210, 165],
      [90, 95],
      [90, 145],
    ]);
    const { left, top } = scene.getBoundingClientRect();
    const { x, y, width, height } = textsOf(scene)
      .find((text) => text.textContent === '2')
      .getBoundingClientRect();
    expectNear([x + width / 2 - left, y + height / 2 - top], [160, 174], 2);
  });

  it('outlines the whole box of a mesh that is cut', async () => {
    const scene = await measured('cut="x > 0"');
    expect([wordsOf(scene), shapesOf(scene)[2].length]).to.eql([['1', '1', '1'], 6]);
    await change(scene, scene.firstChild, 'cut', null);
    expect(shapesOf(scene)[2]).to.eql([]);
  });

  it('keeps all three in the picture and off the mesh, from any side', async () => {
    const scene = await measured('scale="3 1 2"');
    const { left, top } = scene.getBoundingClientRect();
    for (const direction of ['-1 -1 -1', '2 -1 -1', '1 -0.7 2', '-1 1 1', '1 2 -1']) {
      await change(scene, scene, 'direction', direction);
      scene.reframe();
      await scene.ready;
      expect(wordsOf(scene), direction).to.eql(['1', '2', '3']);
      const picture = readPixels(scene);
      const middles = textsOf(scene).map((text) => {
        const { x, y, width, height } = text.getBoundingClientRect();
        return [x + width / 2 - left, y + height / 2 - top];
      });
      for (const [x, y] of [...middles, ...shapesOf(scene)[1]]) {
        expect(Math.min(x, y, 320 - x, 240 - y), direction).to.be.above(4);
        expect(
          countPixels(picture, (pixel, column, row) => pixel[3] && Math.hypot(column - x, row - y) < 8),
        ).to.equal(0);
      }
    }
  });

  it("is in the page's colour, on a view too, and in a saved picture", async () => {
    const page =
      await mountAll(`<gl-scene id="part" ${SIZE} style="color: red"><gl-mesh show="dimensions" color="blue"></gl-mesh></gl-scene>
      <gl-view for="part" ${SIZE} eye="3 2 -3"></gl-view>`);
    const [scene, view] = page.children;
    expect(wordsOf(view)).to.eql(['1', '1', '1']);
    const saved = await createImageBitmap(await scene.toBlob());
    const [x, y] = shapesOf(scene)[1][0];
    const isRed = (pixel) => pixel[0] > 200 && pixel[2] < 50 && pixel[3] > 100;
    expect(
      countPixels(saved, (pixel, column, row) => isRed(pixel) && Math.hypot(column - x, row - y) < 9),
    ).to.be.above(10);
  });
});
