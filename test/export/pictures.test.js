import {
  countPixels,
  expect,
  expectColor,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';

/** 100 CSS pixels to the unit, with the origin in the middle. */
const FLAT =
  'width="400" height="200" eye="0 0 5" projection="orthographic" frustum="-2 2 -1 1" resolution="1"';
const WALL = '<gl-mesh shape="plane" scale="1000" shading="unlit" color="white"></gl-mesh>';

const save = async (scene, options) => readPixels(await createImageBitmap(await scene.toBlob(options)));
const isRed = ([r, g, b, a]) => a > 127 && r > 200 && g < 100 && b < 100;

/** Left, top, right and bottom of the pixels that pass a test. */
function extentOf(picture, test) {
  const extent = [Infinity, Infinity, -Infinity, -Infinity];
  countPixels(picture, (pixel, x, y) => {
    if (test(pixel))
      [x, y, x + 1, y + 1].forEach((at, k) => (extent[k] = Math[k < 2 ? 'min' : 'max'](extent[k], at)));
  });
  return extent;
}

function extentOnPage(scene, element) {
  const [outer, { left, top, right, bottom }] = [scene, element].map((each) => each.getBoundingClientRect());
  return [left - outer.left, top - outer.top, right - outer.left, bottom - outer.top];
}

const expectNear = (actual, expected, slack = 1) =>
  expected.forEach((value, k) => expect(actual[k], `${actual} for ${expected}`).to.be.closeTo(value, slack));

const patch = (attributes, style = '') =>
  `<gl-label ${attributes} style="width: 40px; height: 20px; padding: 0; border-radius: 0; background: red; ${style}"></gl-label>`;

describe('a saved picture', () => {
  it('has a label at its point, at any size', async () => {
    const scene = await mount(`<gl-scene ${FLAT}>${patch('position="1 0.5 0"')}</gl-scene>`);
    expectNear(extentOf(await save(scene), isRed), [280, 40, 320, 60]);
    expectNear(extentOf(await save(scene, { width: 1200 }), isRed), [840, 120, 960, 180]);
    scene.style.transform = 'scale(0.5)';
    expectNear(extentOf(await save(scene, { width: 400 }), isRed), [280, 40, 320, 60]);
  });

  it('has the labels that another shape brings into view, and leaves those on the page alone', async () => {
    const scene = await mount(
      `<gl-scene width="100" height="100" eye="0 0 1" fov="90">${patch('position="2 0 0"')}</gl-scene>`,
    );
    expect(countPixels(await save(scene))).to.equal(0);
    expectNear(extentOf(await save(scene, { width: 300, height: 100 }), isRed), [230, 40, 270, 60]);
    expect(getComputedStyle(scene.firstChild).visibility).to.equal('hidden');
  });

  it('does not make the scene frame itself again', async () => {
    const scene = await mount(`<gl-scene width="100" height="100"><gl-mesh position="a 0 0"></gl-mesh>
      </gl-scene><input id="a" value="0">`);
    const input = scene.nextElementSibling;
    input.value = 0.5;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await scene.ready;
    const before = scene.camera;
    await scene.toBlob({ width: 30, height: 10 });
    expect(scene.camera).to.deep.equal(before);
  });

  it('passes over a few stray copies in any shape, as the page does', async () => {
    const content = `<gl-mesh count="201" scale=".2" position="i/50-2, 1/(i/50-2.0001), 0" shading="unlit" color="red"></gl-mesh>`;
    const [square, wide] = [
      await mount(`<gl-scene width="100" height="100" resolution="1">${content}</gl-scene>`),
      await mount(`<gl-scene width="200" height="100" resolution="1">${content}</gl-scene>`),
    ];
    expect(countPixels(wide, isRed)).to.be.above(20);
    const before = square.camera;
    expectSamePixels(await save(square, { width: 200, height: 100 }), wide);
    expect(square.camera).to.deep.equal(before);
  });

  it('turns a label as its style does, and dims one that is covered', async () => {
    const scene =
      await mount(`<gl-scene ${FLAT}><gl-mesh shape="plane" position="1 0 1" shading="unlit" color="#00f"></gl-mesh>
      ${patch('position="-1 0 0"', 'transform: translate(-50%, -50%) rotate(90deg)')}
      ${patch('position="1 0 0"', '--gl-covered-opacity: 0.2')}</gl-scene>`);
    const picture = await save(scene);
    expectNear(extentOf(picture, isRed), [90, 80, 110, 120]);
    expectColor(pixelAt(picture, 300, 100), [51, 0, 204, 255], 2);
    expectNear(extentOnPage(scene, scene.children[1]), [90, 80, 110, 120]);
  });

  for (const [name, content] of Object.entries({
    text: 'plain <b id="it">HHH</b> text',
    'a line that wraps': `${'word '.repeat(9)}<span id="it">last</span>`,
    'a power': 'x<sup id="it">222</sup>',
    MathML: '<math><mfrac><mn>1</mn><mn id="it">888</mn></mfrac></math>',
    'a drawing': 'a <svg id="it" width="20" height="20"><path fill="currentColor" d="M0 0h20v20H0"/></svg>',
    'generated text': '<style>#it::after { content: "HHH" }</style>a <span id="it"></span>',
  }))
    it(`has ${name} where the page has it`, async () => {
      const scene = await mount(`<style>#it { color: red }</style>
        <gl-scene ${FLAT} style="font: 24px sans-serif"><gl-label>${content}</gl-label></gl-scene>`);
      const [left, top, right, bottom] = extentOnPage(scene, scene.querySelector('#it'));
      const ink = extentOf(await save(scene), isRed);
      expectNear([ink[0], ink[2]], [left, right], 4);
      expect(ink[1]).to.be.within(top - 2, (top + bottom) / 2);
      expect(ink[3]).to.be.within((top + bottom) / 2, bottom + 2);
    });

  it('has each copy of a label, and a handle', async () => {
    const scene = await mount(`<gl-scene ${FLAT}>${patch('count="3" position="i-1 0.5 0"')}
      <gl-handle name="p" value="1 -0.5 0" color="lime"></gl-handle></gl-scene>`);
    const picture = await save(scene);
    expect(countPixels(picture, isRed)).to.equal(3 * 40 * 20);
    expectColor(pixelAt(picture, 300, 150), [0, 255, 0, 255]);
  });

  it('has the text of a scene that is not displayed', async () => {
    const scene = await mount(
      `<gl-scene ${FLAT} hidden><gl-label style="color: red; font-size: 40px">HH</gl-label></gl-scene>`,
    );
    const [left, top, right, bottom] = extentOf(await save(scene, { width: 400, height: 200 }), isRed);
    expectNear([(left + right) / 2, (top + bottom) / 2], [200, 100], 4);
  });

  it('lies on the colour of the page where it cannot be transparent', async () => {
    const scene = await mount(`<div style="background: #204060"><gl-scene ${FLAT}></gl-scene></div>`);
    expectColor(pixelAt(await save(scene, { type: 'image/jpeg' })), [32, 64, 96, 255], 2);
    expect(countPixels(await save(scene))).to.equal(0);
  });

  for (const width of [4400, 16384])
    it(`has one vignette over a width of ${width}`, async () => {
      const scene = await mount(`<gl-scene ${FLAT} effects="vignette">${WALL}</gl-scene>`);
      const picture = await save(scene, { width, height: 16 });
      for (let x = 0; x < width; x += 64) {
        const edge = Math.max(0, (Math.hypot((x + 0.5) / width - 0.5, 1 / 32) * Math.SQRT2 - 0.3) / 0.7);
        expect(pixelAt(picture, x, 8)[0]).to.be.closeTo(255 * (1 - 0.8 * edge * edge * (3 - 2 * edge)), 3);
      }
    });

  it('gives a post shader the whole of a wide picture, and then a tall one', async () => {
    const scene = await mount(`<gl-scene ${FLAT}><gl-shader as="effect"><script type="x-shader/x-fragment">
      uniform vec2 iResolution;
      void mainImage(out vec4 color, vec2 at) { color = vec4(at / iResolution.xy, 0, 1); }
    </script></gl-shader></gl-scene>`);
    expectColor(pixelAt(await save(scene, { width: 8000, height: 9 }), 6000, 4), [191, 128, 0, 255], 2);
    expectColor(pixelAt(await save(scene, { width: 9, height: 8000 }), 4, 6000), [128, 64, 0, 255], 2);
    expectSamePixels(await save(scene), scene);
  });
});
