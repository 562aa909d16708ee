import {
  countPixels,
  expect,
  expectColor,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { FIGURES, HELD_IN_A_PICTURE, shareThatDiffers } from './figures.js';

/** 100 CSS pixels to the unit, with the origin in the middle. */
const FLAT = 'width="400" height="200" eye="0 0 5" projection="orthographic" frustum="-2 2 -1 1"';

async function draw(blob, scale = 1, backdrop = 'white') {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  const [width, height] = [image.width * scale, image.height * scale];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d').drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return readPixels(canvas, backdrop);
}

async function save(scene, options) {
  const blob = await scene.toBlob({ type: 'image/svg+xml', ...options });
  const file = new DOMParser().parseFromString(await blob.text(), 'image/svg+xml');
  expect(file.querySelector('parsererror')?.textContent).to.equal(undefined);
  return { blob, all: (selector) => [...file.querySelectorAll(selector)] };
}

async function expectLikePng(scene, blob) {
  const drawn = await draw(blob);
  const png = await draw(await scene.toBlob({ width: drawn.width }));
  expect(shareThatDiffers(drawn.data, png.data)).to.be.below(0.03);
  // So that a figure cannot pass by being nearly empty.
  expect(countPixels(png, (pixel) => Math.min(...pixel) < 220)).to.be.above(0.06 * png.width * png.height);
}

/** Fails if two neighbouring pixels inside a box differ by more than a step of a smooth colour. */
function expectSmooth(picture, [left, top, right, bottom], step) {
  const jumps = countPixels(picture, (pixel, x, y) => {
    if (x < left || x >= right || y < top || y >= bottom) return false;
    const others = [pixelAt(picture, x + 1, y), pixelAt(picture, x, y + 1)];
    return others.some((other) => other.some((part, k) => Math.abs(part - pixel[k]) > step));
  });
  expect(jumps).to.equal(0);
}

describe('an SVG', () => {
  for (const [name, html] of Object.entries(FIGURES))
    it(`of ${name} is vectors, and looks like the PNG`, async () => {
      const scene = await mount(html);
      const { blob, all } = await save(scene);
      expect(all('image')).to.have.length(0);
      await expectLikePng(scene, blob);
    });

  for (const [name, html] of Object.entries(HELD_IN_A_PICTURE))
    it(`has ${name} as one picture, under vector lines and text`, async () => {
      const scene = await mount(html);
      const { blob, all } = await save(scene);
      expect(all('image, [stroke="#ff0000"], text').map(({ localName }) => localName)).to.deep.equal([
        'image',
        'path',
        'text',
      ]);
      await expectLikePng(scene, blob);
    });

  it('keeps in its picture the lines that effects change, or that show through holes', async () => {
    const line = '<gl-mesh mode="lines" vertices="-2 0 -1 2 0 -1" color="red" line-width="20"></gl-mesh>';
    const holes = `<gl-mesh shape="plane" scale="2"><gl-texture as="opacity" pattern="checker"></gl-texture></gl-mesh>`;
    for (const html of [
      `<gl-scene ${FLAT} effects="grayscale">${line}`,
      `<gl-scene ${FLAT}>${line}${holes}`,
    ]) {
      const scene = await mount(`${html}</gl-scene>`);
      const { blob, all } = await save(scene);
      expect(all('image, path').map(({ localName }) => localName)).to.deep.equal(['image']);
      await expectLikePng(scene, blob);
    }
  });

  it('keeps points see-through whose vertex colours are', async () => {
    const scene = await mount(`<gl-scene ${FLAT}>
      <gl-mesh mode="points" vertices="-1 0 0 1 0 0" colors="1 0 0 0.5 0 0 1 1" point-size="40"></gl-mesh></gl-scene>`);
    const picture = await draw((await save(scene)).blob, 1, 'black');
    expectColor(pixelAt(picture, 100, 100), [128, 0, 0], 2);
    expectColor(pixelAt(picture, 300, 100), [0, 0, 255], 2);
  });

  it('has each point of a dense cloud in its place and order', async () => {
    const scene =
      await mount(`<gl-scene width="160" height="120"><gl-mesh mode="points" vertices="0 0 0" count="1500"
      position="random() random() random()" color="hsl(i 90% 40%)"></gl-mesh></gl-scene>`);
    const { blob, all } = await save(scene);
    expect(all('image')).to.have.length(0);
    // At its own size nearly every pixel is on an edge, which each rasteriser smooths in its own way.
    const [svg, png] = await Promise.all([draw(blob, 8), draw(await scene.toBlob({ width: 1280 }))]);
    expect(countPixels(png, (pixel) => Math.min(...pixel) < 220)).to.be.above(0.2 * 1280 * 960);
    expect(shareThatDiffers(svg.data, png.data)).to.be.below(0.03);
  });

  it('embeds the very pixels of the PNG, where a texture depends on their size', async () => {
    const scene =
      await mount(`<gl-scene ${FLAT} resolution="1"><gl-mesh shape="plane" scale="4" shading="unlit">
      <gl-texture pattern="checker" repeat="19"></gl-texture></gl-mesh></gl-scene>`);
    for (const options of [{}, { width: 600 }])
      expectSamePixels(
        await draw((await save(scene, options)).blob),
        await draw(await scene.toBlob(options)),
        { tolerance: 2 },
      );
  });

  it('has the size that is shown or asked for, and its alt as its title', async () => {
    const scene = await mount(
      `<gl-scene ${FLAT} resolution="2" alt="A &amp; B"><gl-mesh></gl-mesh></gl-scene>`,
    );
    for (const [options, size] of [
      [{}, ['400', '200']],
      [{ width: 1000 }, ['1000', '500']],
      [{ width: 30, height: 60 }, ['30', '60']],
    ]) {
      const { blob, all } = await save(scene, options);
      expect(blob.type).to.equal('image/svg+xml');
      expect(['width', 'height'].map((side) => all('svg')[0].getAttribute(side))).to.deep.equal(size);
      expect(all('title')[0].textContent).to.equal('A & B');
    }
  });

  it('has one shape for each face that is seen', async () => {
    const scene =
      await mount(`<gl-scene width="200" height="200" eye="2 2 3"><gl-light position="1 3 2"></gl-light>
      <gl-mesh segments="8" color="orange"></gl-mesh><gl-mesh shape="sphere" scale="0.5" color="blue"></gl-mesh></gl-scene>`);
    const corners = (await save(scene))
      .all('path[fill]')
      .map((path) => path.getAttribute('d').match(/\d+/g).length / 2);
    expect(corners).to.deep.equal([4, 4, 4]);
    scene.firstChild.remove();
    expect((await save(scene)).all('path[fill]')).to.have.length(3);
  });

  it('mixes see-through sheets that cross in the order of their depths', async () => {
    const sheet = (color, turn) =>
      `<gl-mesh shape="plane" scale="3 1 1" shading="unlit" opacity="0.5" color="${color}" rotation="0 ${turn} 0"></gl-mesh>`;
    const scene = await mount(`<gl-scene ${FLAT}>${sheet('red', 30)}${sheet('blue', -30)}
      <gl-mesh mode="lines" vertices="-2 0.3 0 2 0.3 0" line-width="6" color="lime"></gl-mesh></gl-scene>`);
    const picture = await draw((await save(scene)).blob, 1, 'black');
    expectColor(pixelAt(picture, 150, 100), [128, 0, 64], 2);
    expectColor(pixelAt(picture, 250, 100), [64, 0, 128], 2);
    expectColor(pixelAt(picture, 150, 70), [128, 128, 0], 2);
    expectColor(pixelAt(picture, 20, 70), [0, 255, 0], 2);
  });

  it('paints three bars that each lie over the next', async () => {
    const scene = await mount(`<gl-scene ${FLAT}><gl-group count="3" rotation="0 0 120*i">
      <gl-mesh shape="plane" scale="2 0.3 1" position="0 0.3 0" rotation="0 10 0" shading="unlit" color="hsl(120*i 100% 50%)"></gl-mesh>
      </gl-group></gl-scene>`);
    const picture = await draw((await save(scene)).blob);
    // Each bar is raised at its left end.
    expectColor(pixelAt(picture, 148, 70), [255, 0, 0]);
    expectColor(pixelAt(picture, 200, 160), [0, 255, 0]);
    expectColor(pixelAt(picture, 252, 70), [0, 0, 255]);
  });

  for (const opacity of [1, 0.7])
    it(`shows no seam in a surface of opacity ${opacity} that something passes through, at any zoom`, async () => {
      const scene = await mount(`<gl-scene ${FLAT}>
        <gl-mesh surface="4*u-2 2*v-1 sin(5*u)*cos(3*v)/4" segments="9 5" opacity="${opacity}" color="#048"></gl-mesh>
        <gl-mesh shape="plane" position="1.6 0 0" rotation="70 0 0" scale="0.5 3 1" opacity="0.5"></gl-mesh></gl-scene>`);
      const { blob } = await save(scene);
      for (const zoom of [1, 2.5])
        expectSmooth(
          await draw(blob, zoom),
          [3, 3, 332, 196].map((at) => at * zoom),
          7,
        );
    });

  for (const seed of [1, 2, 3, 4])
    it(`of a heap of boxes and sheets (seed ${seed}) has the PNG's colour wherever that is even`, async () => {
      const mesh = (shape, count, opacity, hue) =>
        `<gl-mesh shape="${shape}" count="${count}" shading="unlit" opacity="${opacity}" color="hsl(47*i+${hue} 90% 50%)"
          position="random()-0.5 random()-0.5 random()-0.5" scale="1.6 0.5 0.3"
          rotation="360*random() 360*random() 0"></gl-mesh>`;
      const scene = await mount(`<gl-scene width="240" height="240" resolution="1" eye="0 0 3" seed="${seed}">
        ${mesh('cube', 3 * seed, 1, 0)}${mesh('plane', 5, 0.5, 180)}</gl-scene>`);
      const { blob, all } = await save(scene);
      expect(all('image')).to.have.length(0);
      const [svg, png] = await Promise.all([draw(blob, 2), draw(await scene.toBlob({ width: 480 }))]);
      const near = (a, b, slack) => a.every((part, k) => Math.abs(part - b[k]) <= slack);
      const isEven = (pixel, x, y) =>
        Math.min(x, y, 479 - x, 479 - y) > 0 &&
        [-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => near(pixel, pixelAt(png, x + dx, y + dy), 0)));
      const wrong = countPixels(
        png,
        (pixel, x, y) => !near(pixel, pixelAt(svg, x, y), 20) && isEven(pixel, x, y),
      );
      expect(countPixels(png, (pixel) => Math.min(...pixel) < 200)).to.be.above(30_000);
      expect(wrong).to.be.below(5);
    });

  it('keeps the width of a line, and leaves out what is hidden of it', async () => {
    const scene =
      await mount(`<gl-scene ${FLAT}><gl-mesh shape="plane" shading="unlit" color="blue"></gl-mesh>
      <gl-mesh mode="lines" vertices="-1.5 0 -1 1.5 0 -1 -1.5 0.3 0 1.5 0.3 0" line-width="6" color="red"></gl-mesh></gl-scene>`);
    const picture = await draw((await save(scene, { width: 800 })).blob);
    const redAt = (column) => countPixels(picture, ([r, , b], x) => x === column && r > 127 && b < 127);
    expect([200, 310, 400, 490, 600].map(redAt)).to.deep.equal([24, 12, 12, 12, 24]);
  });

  it('has the whole outline of a cap, and no edge that is hidden', async () => {
    const scene =
      await mount(`<gl-scene ${FLAT}><gl-mesh shading="unlit" color="white" cut="z > 0" show="edges"></gl-mesh>
      <gl-mesh position="0 0 -2" scale="0.5" shading="unlit" color="white" show="edges"></gl-mesh></gl-scene>`);
    const picture = await draw((await save(scene)).blob, 4);
    const isInk = ([red]) => red < 128;
    const onSquare = (x, y) => Math.abs(Math.max(Math.abs(x + 0.5 - 800), Math.abs(y + 0.5 - 400)) - 200);
    expect(
      countPixels(picture, (pixel, x, y) => (isInk(pixel) ? onSquare(x, y) > 5 : onSquare(x, y) < 1)),
    ).to.equal(0);
  });

  it('ends a rod where it leaves its axes, and drops the markers outside', async () => {
    const scene = await mount(`<gl-scene width="300" height="300"><gl-axes x="-1 1" y="-1 1" z="-1 1">
      <gl-mesh shape="cylinder" position="0 0 -3" to="0 0 3" radius="0.05" shading="unlit" color="red"></gl-mesh>
      <gl-mesh count="3" position="0 0.9*i 0" scale="0.1" shading="unlit" color="red"></gl-mesh></gl-axes></gl-scene>`);
    const [svg, png] = await Promise.all(
      [(await save(scene)).blob, await scene.toBlob()].map((blob) => draw(blob)),
    );
    const red = ({ data }) =>
      data.reduce(
        (sum, part, at) => (at % 4 || part - data[at + 1] < 20 ? sum : sum + (part - data[at + 1]) / 255),
        0,
      );
    expect(red(png)).to.be.above(1000);
    expect(red(svg) / red(png)).to.be.closeTo(1, 0.04);
  });

  it('has the text of labels and axes as text, whatever it holds', async () => {
    const texts = ['<script>alert(1)</script>', ']]> & "a" &amp;', 'مرحبا', '你好 😀'];
    const scene = await mount(`<gl-scene width="400" height="300"><gl-axes titles="</text><g>"></gl-axes>
      ${'<gl-label style="font-family: \'a&quot;<b\'"></gl-label>'.repeat(5)}
      <gl-label><math><msup><mi>x</mi><mn>2</mn></msup></math></gl-label></gl-scene>`);
    [...texts, 'a\u0001b\ud800'].forEach((text, k) => (scene.children[k + 1].textContent = text));
    const { all } = await save(scene);
    expect(all('text').map(({ textContent }) => textContent)).to.include.members([
      ...texts,
      '</text><g>',
      'x',
      '2',
    ]);
    expect(all('script, foreignObject, image')).to.have.length(0);
  });

  it('of a 64 × 64 graph with axes is under 1 MB, also where it is very wavy', async () => {
    const scene = await mount(`<gl-scene width="800" height="600" style="margin-top: 200vh"><gl-axes>
      <gl-mesh equation="z = sin(5*x)*cos(5*y)" segments="64 64" show="grid"></gl-mesh></gl-axes></gl-scene>`);
    const { blob, all } = await save(scene);
    expect(all('image')).to.have.length(0);
    expect(blob.size).to.be.below(1e6);
  });

  it('of an empty or hidden scene is a valid file', async () => {
    const scene = await mount(`<gl-scene ${FLAT} background="#0f08"></gl-scene>`);
    expectColor(pixelAt(await draw((await save(scene)).blob, 1, 'black')), [0, 136, 0]);
    scene.hidden = true;
    scene.innerHTML = '<gl-mesh shading="unlit" color="red"></gl-mesh>';
    expectColor(pixelAt(await draw((await save(scene)).blob)), [255, 0, 0]);
  });
});
