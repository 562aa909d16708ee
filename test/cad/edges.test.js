import {
  countPixels,
  expect,
  expectProblem,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { at, box, change, cube, front, stlUrl, unlit } from './support.js';

const WHITE = `${unlit('white')} show="edges"`;
/** The red of the dark ink. */
const INK = 0.08 * 255;

/** How much of a pixel is ink, on white. */
const inkIn = (pixel) => (255 - pixel[0]) / (255 - INK);

/** The ink in a picture, as a length in units of lines this many pixels wide. */
function lengthOf(scene, width = 1.25) {
  const { data } = readPixels(scene, 'white');
  let sum = 0;
  for (let k = 0; k < data.length; k += 4) sum += inkIn(data.subarray(k));
  return sum / width / 25;
}

const hasInk = (scene, x, y) =>
  countPixels(
    readPixels(scene, 'white'),
    (pixel, column, row) =>
      Math.hypot(column - 49.5 - 25 * x, row - 49.5 + 25 * y) < 1.5 && inkIn(pixel) > 0.4,
  ) > 0;

describe('show="edges"', () => {
  it('draws the creases that can be seen, and no diagonals', async () => {
    for (const form of ['scale="2"', `src="${stlUrl(cube(1))}"`, `vertices="${cube(1).flat()}"`]) {
      // Seen along its diagonal, a cube shows nine edges, each √(2/3) of its length.
      const scene = await front(`<gl-mesh ${form} rotation="35.264 45 0" ${WHITE}></gl-mesh>`);
      expect(lengthOf(scene), form).to.be.closeTo(9 * 2 * Math.sqrt(2 / 3), 0.5);
    }
  });

  it('draws the borders of a surface, and follows it as it moves', async () => {
    const scene = await front(`<gl-mesh surface="(2 + t)*(u - 0.5), 2v - 1, 0" ${WHITE}></gl-mesh>`);
    expect(lengthOf(scene)).to.be.closeTo(8, 0.3);
    await change(scene, scene, 'time', 1);
    expect(lengthOf(scene)).to.be.closeTo(10, 0.3);
    await change(scene, scene.firstChild, 'show', null);
    expect(lengthOf(scene)).to.equal(0);
  });

  it('draws the outline of a round thing at an even width, for the present camera', async () => {
    const scene = await mount(`<gl-scene width="100" height="100" eye="0 0 3" fov="60">
      <gl-mesh shape="sphere" scale="2" segments="96" line-width="3" ${WHITE}></gl-mesh></gl-scene>`);
    const radius = 50 / Math.sqrt(8) / Math.tan(Math.PI / 6);
    for (const eye of ['0 0 3', '2 2 1']) {
      await change(scene, scene, 'eye', eye);
      const isWrong = (pixel, x, y) => {
        const expected = Math.min(1, Math.max(0, 2 - Math.abs(Math.hypot(x - 49.5, y - 49.5) - radius)));
        return Math.abs(inkIn(pixel) - expected) > 0.15;
      };
      expect(countPixels(readPixels(scene, 'white'), isWrong), eye).to.equal(0);
    }
  });

  it('draws no seam and no facet of what is shaded smoothly', async () => {
    const rod = await front(`<gl-mesh shape="cylinder" segments="8" scale="2" ${WHITE}></gl-mesh>`);
    expect(lengthOf(rod)).to.be.closeTo(8, 0.3);
    await change(rod, rod.firstChild, 'shading', 'flat');
    expect(at(rod, 0, 0)[0]).to.be.below(at(rod, 0.3, 0)[0] / 1.5);
  });

  it('draws the crease at the foot of a wall', async () => {
    const scene =
      await front(`<gl-mesh vertices="-1 -1 3, 0 -1 0, 0 1 0, -1 1 3, 1 -1 3, 1 1 3" indices="0 1 2 0 2 3 1 4 5 1 5 2"
      rotation="0 0 20" ${WHITE}></gl-mesh>`);
    expect(lengthOf(scene)).to.be.closeTo(10, 0.35);
  });

  it('is hidden by other meshes, and dimmed by see-through ones', async () => {
    const scene = await front(`<gl-mesh scale="2" line-width="4" ${WHITE}></gl-mesh>
      <gl-mesh shape="plane" position="1 0 1.05" ${unlit('white')}></gl-mesh>
      <gl-mesh shape="plane" position="-1 0 2" opacity="0.75" ${unlit('white')}></gl-mesh>
      <gl-mesh shape="plane" position="0 1 -2" opacity="0.75" ${unlit('white')}></gl-mesh>`);
    const inks = [
      [1, 0],
      [1, 0.8],
      [-1, 0],
      [0, 1.04],
    ].map((place) => +inkIn(at(scene, ...place)).toFixed(2));
    expect(inks).to.eql([0, 1, 0.25, 1]);
  });

  it('fades in fog', async () => {
    const scene = await front(
      `<gl-mesh shape="plane" scale="2" line-width="4" ${WHITE}></gl-mesh>`,
      'fog="white 2 6"',
    );
    expect(inkIn(at(scene, 1, 0))).to.be.closeTo(0.25, 0.01);
  });

  it('draws each copy, in an ink that shows on it', async () => {
    const scene = await front(
      '<gl-mesh count="2" position="2*i-1 0 0" color="rgb(255*i 255*i 255*i)" line-width="4" show="edges"></gl-mesh>',
    );
    expect(at(scene, -0.5, 0)[0]).to.be.closeTo(128, 1);
    expect(at(scene, 0.5, 0)[0]).to.be.below(40);
  });

  it('picks its ink by the texture, the vertex colours and the glow too', async () => {
    const textured = (color) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 4, height: 4 });
      Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 4, 4);
      return `><gl-texture src="${canvas.toDataURL()}"></gl-texture>`;
    };
    const painted = (level) => {
      const corners = ['-0.5 -0.5', '0.5 -0.5', '0.5 0.5', '-0.5 0.5'];
      const vertices = corners.map((corner) => `v ${corner} 0 ${level} ${level} ${level}\n`).join('');
      return `format="obj" src="data:,${encodeURIComponent(`${vertices}f 1 2 3 4`)}">`;
    };
    for (const [rest, ink] of [
      [textured('#181818'), 128],
      [textured('#ccc'), INK],
      [painted(0.02), 128],
      [painted(0.8), INK],
      ['color="#404040">', 128],
      ['color="black" emissive="gray">', INK],
    ]) {
      const scene = await front(`<gl-mesh line-width="4" show="edges" ${rest}</gl-mesh>`);
      expect(at(scene, 0.5, 0)[0], rest).to.be.closeTo(ink, 1);
    }
  });

  it('follows a cut, with the outline of its section and the line where two caps meet', async () => {
    const scene = await front(`<gl-mesh shape="sphere" scale="3" cut="z > 1.2" ${WHITE}></gl-mesh>`);
    expect(lengthOf(scene)).to.be.closeTo(2 * Math.PI * (1.5 + 0.9), 0.4);
    await change(scene, scene.firstChild, 'cut', 'x > 0');
    expect(lengthOf(scene)).to.be.closeTo(Math.PI * 1.5 + 3, 0.3);
    await change(scene, scene.firstChild, 'cut', 'z > x and z > -x');
    expect([hasInk(scene, 0, 0), hasInk(scene, 1.06, 0), hasInk(scene, 0.5, 0)]).to.eql([true, true, false]);
    const sheet = await front(`<gl-mesh shape="plane" scale="2" cut="x > 0.5" ${WHITE}></gl-mesh>`);
    expect(lengthOf(sheet)).to.be.closeTo(7, 0.3);
  });

  it('is the same for a model that a worker has looked at', async () => {
    const dust = Array.from({ length: 4300 }, (_, k) =>
      box([k / 5e3, 0, 0], [k / 5e3 + 1e-4, 0.1, 0.1]),
    ).flat();
    const [small, large] = await Promise.all(
      [cube(1), [...cube(1), ...dust]].map((triangles) =>
        front(`<gl-mesh src="${stlUrl(triangles)}" rotation="20 30 0" cut="z > 0.9" ${WHITE}></gl-mesh>`),
      ),
    );
    expect(lengthOf(small)).to.be.above(12);
    expectSamePixels(large, small, { tolerance: 2 });
  });

  for (const [name, value] of Object.entries({ show: 'edges', cut: 'z > 0' }))
    it(`tells of a worker that failed on ${name}="${value}" for as long as the mesh needs its answer`, async () => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message.name === 'analyse') throw new RangeError('Out of memory');
        postMessage.call(this, message, ...rest);
      };
      try {
        const scene = await front(`<gl-mesh shape="sphere" segments="250" ${name}="${value}"></gl-mesh>`);
        expect(expectProblem(scene, 'internal').message).to.include('Out of memory');
        await change(scene, scene.firstChild, name, null);
        expect(scene.problems).to.eql([]);
        await change(scene, scene.firstChild, name, value);
        expectProblem(scene, 'internal');
        await change(scene, scene.firstChild, 'segments', '8');
        expect(scene.problems).to.eql([]);
      } finally {
        Worker.prototype.postMessage = postMessage;
      }
    });

  it('is drawn under post effects, and as wide in CSS pixels at any resolution', async () => {
    const scene = await front(
      `<gl-mesh scale="2" line-width="2" ${WHITE}></gl-mesh>`,
      'resolution="2" effects="grayscale"',
    );
    expect([47, 48, 51, 52].map((x) => pixelAt(readPixels(scene, 'white'), x, 100)[0] < 40)).to.eql([
      false,
      true,
      true,
      false,
    ]);
  });

  it('refuses more triangles than its limit', async () => {
    const scene = await front(
      '<gl-mesh shape="sphere" segments="256" count="200" position="9 0 0" show="edges"></gl-mesh><gl-mesh></gl-mesh>',
    );
    expect(expectProblem(scene, 'limit').message).to.include('triangles with edges');
    await change(scene, scene.firstChild, 'show', null);
    expect(scene.problems).to.eql([]);
  });
});
