import {
  countPixels,
  engine,
  expect,
  expectProblem,
  expectSamePixels,
  insert,
  mount,
  readPixels,
} from '../support/index.js';
import { activity, frames, IDLE, part, record } from './watch.js';

const BALL = '<gl-mesh shape="sphere" shading="unlit" segments="64"></gl-mesh>';
const scene = (attributes = '') => `<gl-scene ${attributes}>${BALL}</gl-scene>`;
const box = (style, inside) => `<div style="${style}">${inside}</div>`;

/** The scene has this CSS size, is drawn at it, and its ball is round. */
function expectSize(element, width, height) {
  const shown = element.getBoundingClientRect();
  expect(shown.width, 'width').to.be.closeTo(width, 0.1);
  expect(shown.height, 'height').to.be.closeTo(height, 0.1);
  const picture = readPixels(element);
  expect(picture.width).to.be.closeTo(width * devicePixelRatio, 0.51);
  expect(picture.height).to.be.closeTo(height * devicePixelRatio, 0.51);
  const across = countPixels(picture, (pixel, x, y) => y === picture.height >> 1 && pixel[3] > 127);
  const down = countPixels(picture, (pixel, x) => x === picture.width >> 1 && pixel[3] > 127);
  expect(across)
    .to.be.above(Math.min(width, height) / 3)
    .and.closeTo(down, 2);
}

describe('size', () => {
  const cases = {
    'as wide as its line, at 4:3': [box('width:400px', scene()), 400, 300],
    'no higher than 420 on a wide line': [box('width:700px', scene()), 700, 420],
    'width and height': [scene('width="320" height="100"'), 320, 100],
    'width alone': [scene('width="200"'), 200, 150],
    'height alone': [box('width:400px', scene('height="500"')), 400, 500],
    'px, as people write on img': [scene('width="320px" height=" 100 PX "'), 320, 100],
    percentages: [box('width:400px;height:300px', scene('width="50%" height="100%"')), 200, 300],
    'a percentage and pixels': [box('width:400px', scene('width="100%" height="150"')), 400, 150],
    'a fraction of a pixel': [scene('width="301.5" height="100.25"'), 301.5, 100.25],
    'inline CSS over attributes': [
      scene('width="320" height="100" style="width:100px;height:200px"'),
      100,
      200,
    ],
    'the weakest rule of the page over attributes': [
      `<style>@layer{:where(gl-scene){width:120px;height:90px}}</style>${scene('width="320" height="100"')}`,
      120,
      90,
    ],
    'height: auto keeps the shape of the attributes': [
      box('width:200px', scene('width="400" height="100" style="height:auto"')),
      200,
      50,
    ],
    'height: auto with an upright shape': [
      box('width:200px', scene('width="400" height="1000" style="height:auto"')),
      200,
      500,
    ],
    'CSS aspect-ratio': [scene('style="width:300px;aspect-ratio:3"'), 300, 100],
    'a CSS height above the usual': [scene('style="width:300px;height:550px"'), 300, 550],
    'never wider than its parent': [box('width:250px', scene('width="500" height="200"')), 250, 100],
    'its own shape in a padded column': [
      box('width:280px;padding:0 40px', scene('width="400" height="300"')),
      280,
      210,
    ],
    'its own shape beside a taller neighbour': [
      box(
        'display:flex;width:300px',
        scene('width="400" height="200"') + box('flex:0 0 100px;height:300px', ''),
      ),
      200,
      100,
    ],
    'its height where CSS widens it': [scene('width="200" height="100" style="width:400px"'), 400, 100],
    'height: auto where CSS widens it': [
      scene('width="200" height="100" style="width:400px;height:auto"'),
      400,
      200,
    ],
    'alone in a flex row': [box('display:flex;width:400px', scene()), 400, 300],
    'sharing a flex row': [box('display:flex;width:400px', scene() + scene()), 200, 150],
    'with a width in a flex row': [
      box('display:flex;width:400px', scene('width="120" height="80"')),
      120,
      80,
    ],
    'beside a fixed column': [box('display:flex;width:400px', scene() + box('flex:0 0 100px', '')), 300, 225],
    'in a low flex column': [
      box('display:flex;flex-direction:column;width:400px;height:120px', scene()),
      400,
      120,
    ],
    'with a height in a tall flex column': [
      box('display:flex;flex-direction:column;width:400px;height:500px', scene('height="100"')),
      400,
      100,
    ],
    'centred in a flex column': [
      box('display:flex;flex-direction:column;align-items:center;width:600px', scene()),
      480,
      360,
    ],
    'in 1fr grid columns': [
      box('display:grid;grid-template-columns:1fr 1fr;width:400px', scene() + scene()),
      200,
      150,
    ],
    'with a width in a figure in a narrow grid': [
      box('display:grid;width:300px', box('', scene('width="600" height="200"'))),
      300,
      100,
    ],
    'with a width in a float': [box('float:left', scene('width="600" height="100"')), 600, 100],
    'with a height in a flex row': [box('display:flex;width:400px', scene('height="100"')), 400, 100],
    'a CSS width in a wide flex row': [
      box('display:flex;width:700px', scene('style="width:200px"')),
      200,
      150,
    ],
    'flex: 1 in a wide flex row': [box('display:flex;width:700px', scene('style="flex:1"')), 700, 420],
    'in an auto grid column': [box('display:grid;width:300px', scene()), 300, 225],
    'centred in a grid': [box('display:grid;place-items:center;width:300px', scene()), 300, 225],
    'in a figure in a 1fr column': [
      box('display:grid;grid-template-columns:1fr 1fr;width:400px', box('', scene()).repeat(2)),
      200,
      150,
    ],
    'inline-block': [box('width:600px', scene('style="display:inline-block"')), 480, 360],
    'inline-block with a size': [scene('width="90" height="60" style="display:inline-block"'), 90, 60],
    'in a float': [box('width:600px', box('float:left', scene())), 480, 360],
    'in a table cell': [
      `<table style="width:300px;border-spacing:0"><td style="padding:0">${scene()}</table>`,
      300,
      225,
    ],
    'in right-to-left text': [box('direction:rtl;width:400px', scene()), 400, 300],
    'placed over its parent': [
      box(
        'position:relative;width:300px;height:200px',
        scene('style="position:absolute;inset:0;width:100%;height:100%"'),
      ),
      300,
      200,
    ],
  };
  for (const [name, [html, width, height]] of Object.entries(cases))
    it(name, async () => expectSize(await mount(html), width, height));

  it('follows its attributes as they are set and removed', async () => {
    const element = await mount(box('width:400px', scene()));
    Object.assign(element, { width: 100, height: 200 });
    await element.ready;
    expectSize(element, 100, 200);
    Object.assign(element, { width: null, height: undefined });
    await element.ready;
    expectSize(element, 400, 300);
  });

  it('names a size that it cannot read, and takes its usual one', async () => {
    const element = await mount(box('width:400px', scene('width="wide"')));
    expect(expectProblem(element, 'unknown-name').message).to.include('width="wide"');
    expectSize(element, 400, 300);
  });

  it('draws nothing at no size, and a huge one at most 4,096 pixels a side', async () => {
    const none = await mount(scene('width="0" height="0"'));
    expect(none.offsetWidth).to.equal(0);
    expect(none.stats.drawCalls).to.equal(0);
    const huge = part(await mount(scene('style="width:100px;height:40960px"')), 'canvas');
    expect([huge.width, huge.height]).to.deep.equal([10, 4096]);
  });

  it('draws more pixels where CSS enlarges it', async () => {
    // WebKit tells script nothing of an ancestor's `zoom`.
    for (const style of [
      'transform:scale(2);transform-origin:0 0',
      ...(engine === 'webkit' ? [] : ['zoom:2']),
    ]) {
      const canvas = part(await mount(box(style, scene('width="100" height="50"'))), 'canvas');
      expect([canvas.width, canvas.height], style).to.deep.equal([
        200 * devicePixelRatio,
        100 * devicePixelRatio,
      ]);
    }
  });
});

describe('hidden, then shown', () => {
  const cases = {
    details: [
      `<details style="width:400px"><summary>More</summary>${scene()}</details>`,
      (parent) => (parent.open = true),
    ],
    'a tab': [box('width:400px;display:none', scene()), (parent) => (parent.style.display = '')],
    'the hidden attribute': [
      box('width:400px', scene('hidden')),
      (parent) => (parent.firstChild.hidden = false),
    ],
    dialog: [`<dialog style="width:400px">${scene()}</dialog>`, (parent) => parent.showModal()],
    'content-visibility': [
      box('width:400px;content-visibility:hidden', scene()),
      (parent) => (parent.style.contentVisibility = ''),
    ],
    'a parent of no width': [box('width:0', scene()), (parent) => (parent.style.width = '400px')],
  };
  for (const [name, [html, show]] of Object.entries(cases))
    it(`is drawn as it appears: ${name}`, async () => {
      const page = insert(html);
      const element = page.querySelector('gl-scene');
      const drawn = record(element, 'gl-frame');
      await frames();
      expect(drawn).to.have.length(0);
      show(page.firstChild);
      await frames();
      expectSize(element, 400, 300);
      expect(await activity()).to.deep.equal(IDLE);
      expectSamePixels(element, await mount(box('width:400px', scene())));
    });

  it('shows what changed while it was hidden', async () => {
    const element = await mount(scene('width="200"'));
    element.hidden = true;
    await frames();
    element.firstChild.color = 'red';
    element.width = 100;
    await element.ready;
    element.hidden = false;
    await frames();
    expectSize(element, 100, 75);
    expect(countPixels(element, ([red, green]) => red > 250 && green < 5)).to.be.above(500);
  });

  for (const [display, shares] of [
    ['flex', 2],
    ['grid;grid-template-columns:1fr 1fr', 2],
    ['grid', 1],
  ])
    it(`shrinks and grows with a parent of display: ${display}, with no resize loop`, async () => {
      const element = await mount(box(`display:${display};width:${400 * shares}px`, scene() + scene()));
      for (const width of [100, 360, 61]) {
        element.parentNode.style.width = `${width * shares}px`;
        await frames();
        expectSize(element, width, width * 0.75);
      }
      expect(await activity()).to.deep.equal(IDLE);
    });
});
