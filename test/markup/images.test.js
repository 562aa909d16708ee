import {
  allowProblems,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  insert,
  mountAll,
  pixelAt,
} from '../support/index.js';
import { spy } from '../stage/watch.js';
import { codesOf, mountScene, sceneOf, wall } from './scenes.js';

const [RED, LIME, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];

/** Red, lime, blue and white quarters, in reading order. */
function quarters(width, height, type, alpha = 1) {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  context.globalAlpha = alpha;
  [RED, LIME, BLUE, WHITE].forEach((color, k) => {
    context.fillStyle = `rgb(${color})`;
    context.fillRect(((k % 2) * width) / 2, ((k >> 1) * height) / 2, width / 2, height / 2);
  });
  return context.canvas.toDataURL(type, 1);
}

/** Puts an EXIF segment with one entry, the orientation, at the start of a JPEG. */
function withOrientation(jpeg, orientation) {
  const bytes = atob(jpeg.split(',')[1]);
  const exif = `\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0${String.fromCharCode(orientation)}\0\0\0\0\0\0`;
  return `data:image/jpeg;base64,${btoa(bytes.slice(0, 2) + exif + bytes.slice(2))}`;
}

const svg = (size) =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${size}><path fill="red" d="M0 0h1v1H0"/><path fill="lime" d="M1 0h1v1H1"/><path fill="blue" d="M0 1h1v1H0"/><path fill="#fff" d="M1 1h1v1H1"/></svg>`)}`;

const asBlobUrl = async (url) => URL.createObjectURL(await (await fetch(url)).blob());
const textured = (src, more = '') => wall(`<gl-texture src="${src}" wrap="clamp" ${more}></gl-texture>`);

function expectQuarters(scene, colors = [RED, LIME, BLUE, WHITE]) {
  colors.forEach((color, k) => expectColor(pixelAt(scene, 8 + (k % 2) * 47, 8 + (k >> 1) * 47), color, 6));
}

/** A data: URL is decoded by the library, and any other by an `<img>`. */
for (const [source, toUrl] of Object.entries({ 'a data: URL': (url) => url, 'a file': asBlobUrl }))
  describe(`an image from ${source}`, () => {
    const show = async (url, more) => mountScene(textured(await toUrl(url), more));

    for (const [width, height, type] of [
      [2, 2],
      [6, 10],
      [300, 174, 'image/jpeg'],
      [1000, 50, 'image/webp'],
    ])
      it(`stands upright at ${width} × ${height}`, async () =>
        expectQuarters(await show(quarters(width, height, type))));

    for (const [orientation, colors] of [
      [2, [LIME, RED, WHITE, BLUE]],
      [3, [WHITE, BLUE, LIME, RED]],
      [6, [BLUE, RED, WHITE, LIME]],
      [8, [LIME, WHITE, RED, BLUE]],
    ])
      it(`is turned as EXIF orientation ${orientation} says`, async () =>
        expectQuarters(await show(withOrientation(quarters(64, 32, 'image/jpeg'), orientation)), colors));

    for (const size of ['viewBox="0 0 2 2"', 'width="2" height="2"', 'width="100%" viewBox="0 0 2 2"'])
      it(`may be an SVG with ${size}`, async () => expectQuarters(await show(svg(size))));

    it('keeps its transparency', async () => {
      expectColor(pixelAt(await show(quarters(8, 8, 'image/png', 0.5)), 8, 8), [255, 0, 0, 128], 2);
    });

    it('is scaled down past the limit of the device, and regions keep their place', async () => {
      const url = quarters(32766, 8);
      const scene = await show(url);
      const { level, message } = expectProblem(scene, 'image-scaled');
      expect([level, message.includes('32766 × 8')]).to.eql(['warning', true]);
      expectColor(
        pixelAt(await show(url, 'region="20000 0 100 2" min-filter="nearest" mag-filter="nearest"')),
        LIME,
        40,
      );
    });

    it('is refused when it is none', async () => {
      expectProblem(await show('data:image/png;base64,AAAA'), 'not-an-image');
    });
  });

describe('a texture', () => {
  it('takes base64 with line breaks or percent signs, and names damage', async () => {
    const [head, body] = quarters(4, 4).split(',');
    expectQuarters(await mountScene(textured(`${head},${body.replace(/.{20}/g, '$&\n  ')}`)));
    expectQuarters(await mountScene(textured(`${head},${encodeURIComponent(body)}`)));
    expectProblem(await mountScene(textured(`${head},${body.slice(0, 30)}…`)), 'bad-data-url');
  });

  it('draws an SVG sharply, whatever size it declares', async () => {
    expectColor(pixelAt(await mountScene(textured(svg('width="2" height="2"'))), 29, 29), RED);
  });

  it('fires load or error once for each src, and neither bubbles', async () => {
    allowProblems('not-an-image');
    const scene = insert(sceneOf(textured(quarters(2, 2)))).firstChild;
    const texture = scene.querySelector('gl-texture');
    const heard = [];
    for (const target of [texture, scene])
      for (const type of ['load', 'error'])
        target.addEventListener(type, () => heard.push(`${target.localName} ${type}`));
    for (const change of [{}, { wrap: 'mirror' }, { src: 'data:,x' }, { src: quarters(4, 4) }]) {
      Object.assign(texture, change);
      await scene.ready;
    }
    expect(heard).to.eql(['gl-texture load', 'gl-texture error', 'gl-texture load']);
    expect(codesOf(scene)).to.eql([]);
  });

  it('may be added, changed and removed later', async () => {
    const scene = await mountScene(wall(''));
    const bare = await mountScene(wall(''));
    const texture = scene.firstChild.appendChild(document.createElement('gl-texture'));
    texture.src = await asBlobUrl(quarters(8, 8));
    await scene.ready;
    expectQuarters(scene);
    texture.src = null;
    await scene.ready;
    expectSamePixels(scene, bare);
  });

  it('is uploaded once for the whole page', async () => {
    let uploads = 0;
    const before = (...call) => (uploads += call.at(-1)?.width === 22);
    const undoings = ['texImage2D', 'texSubImage2D'].map((name) =>
      spy(WebGL2RenderingContext.prototype, name, { before }),
    );
    try {
      const page = await mountAll(sceneOf(textured(quarters(22, 22)).repeat(2)).repeat(3));
      for (const scene of page.children) expectQuarters(scene);
    } finally {
      for (const undo of undoings) undo();
    }
    expect(uploads).to.equal(1);
  });
});
