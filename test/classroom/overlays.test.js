import {
  countPixels,
  expect,
  expectColor,
  expectSamePixels,
  mount,
  mountAll,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { boxOf, expectNear, FLAT, isBlue, isRed, pixelOf } from './support.js';

const flat = (content, scene = '') => mount(`<gl-scene ${FLAT} paused ${scene}>${content}</gl-scene>`);
const isDark = ([red, , , alpha]) => alpha > 127 && red < 128;

describe('show', () => {
  it('draws the edges of triangles on every copy, outside the stats, and takes them away again', async () => {
    const scene = await flat(
      '<gl-mesh shape="plane" count="2" position="2*i-1 0 0" color="white" shading="unlit"></gl-mesh>',
    );
    const [plain, stats, mesh] = [readPixels(scene), scene.stats, scene.firstChild];
    mesh.show = 'wireframe';
    await scene.ready;
    for (const x of [-1, 1]) {
      expect(isDark(pixelAt(scene, 100 + 50 * x, 99))).to.equal(true);
      expectColor(pixelAt(scene, ...pixelOf(x + 0.25, -0.25)), [255, 255, 255]);
    }
    expect({ ...scene.stats, fps: 0 }).to.eql({ ...stats, fps: 0 });
    mesh.show = '';
    await scene.ready;
    expectSamePixels(scene, plain);
  });

  it('draws the wireframe of a model, and of a surface as it moves', async () => {
    const model = await flat(
      `<gl-mesh format="obj" src="data:,${encodeURIComponent('v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3')}" fit color="white" shading="unlit" show="wireframe"></gl-mesh>`,
    );
    expectNear(boxOf(model, isDark), [75, 75, 125, 125], 1);
    const scene = await flat(
      '<gl-mesh surface="u+t v 0" segments="2" color="white" shading="unlit" show="wireframe"></gl-mesh>',
    );
    scene.time = -1;
    await scene.ready;
    expectNear(boxOf(scene, isDark), [50, 50, 100, 100], 1);
  });

  for (const [rule, slope] of [
    ['inverse-transpose', 2],
    ['model', 0.5],
    ['identity', 1],
  ])
    it(`draws the normals that normal-matrix="${rule}" gives`, async () => {
      const scene = await flat(
        `<gl-mesh mode="points" vertices="0 0 0 -5 0 0" normals="1 1 0 1 1 0" scale="2 1 1" point-size="1" normal-matrix="${rule}" show="normals"></gl-mesh>`,
      );
      const [, top, right] = boxOf(scene);
      expect((100 - top) / (right - 100)).to.be.closeTo(slope, slope * 0.1);
    });

  it("draws a mesh's own axes and its box in the world", async () => {
    const axes = await flat('<gl-mesh rotation="0 0 90" color="gray" show="axes"></gl-mesh>');
    const [left, top, right] = boxOf(axes, isRed);
    expectNear([(left + right) / 2, top], [100, 100 - 50 * 0.75], 2);
    const bounds = await flat(
      '<gl-mesh rotation="0 0 45" color="blue" shading="unlit" show="bounds"></gl-mesh>',
    );
    const reach = Math.SQRT1_2;
    expectNear(
      boxOf(bounds, (pixel) => pixel[0] > 200),
      [...pixelOf(-reach, reach), ...pixelOf(reach, -reach)],
      2,
    );
  });

  it('draws axes, grid and lights on a scene, past planes that were fitted to a small mesh', async () => {
    const scene = await mount(
      '<gl-scene width="200" height="200" eye="0 6 0" fov="90" show="axes"><gl-light type="point" position="-2 2 -2"></gl-light><gl-mesh scale="0.01"></gl-mesh></gl-scene>',
    );
    expect(boxOf(scene, isRed)[2]).to.be.above(170);
    expect(boxOf(scene, isBlue)[3]).to.be.above(170);
    scene.show = 'lights';
    await scene.ready;
    expectNear(
      boxOf(scene, (pixel) => pixel[0] > 200 && pixel[2] < 60),
      [36, 36, 64, 64],
      1,
    );
    scene.show = 'grid';
    await scene.ready;
    expect([3, 3.5].map((x) => pixelAt(scene, 100 + (100 * x) / 6, 108)[3] > 0)).to.eql([true, false]);
  });

  it('lays the grid across up', async () => {
    // Seen along an axis, a grid across that axis fills the picture with lines, and any other is one line.
    const facesViewer = async (attributes) =>
      countPixels(
        await mount(
          `<gl-scene width="60" height="60" resolution="1" projection="orthographic" show="grid" ${attributes}></gl-scene>`,
        ),
      ) > 200;
    for (const [attributes, expected] of [
      ['up="0 0 1" eye="0 0 9"', true],
      ['up="0 0 1" eye="0 -9 0"', false],
      ['up="-1 0 0" eye="9 0 0"', true],
      ['up="0.2 1 0" eye="0 -9 0"', true],
      ['eye="0 0 9"', false],
      ['up="0 0 -1" eye="0 9 0"', true],
    ])
      expect(await facesViewer(attributes), attributes).to.equal(expected);
  });

  it('fades wires that crowd, so that the surface shows between them at any density', async () => {
    for (const more of ['segments="24"', '', 'segments="128"', 'rotation="75 0 0"', 'scale="0.4"']) {
      const scene = await flat(
        `<gl-mesh surface="u v 0" u="-1 1" v="-1 1" ${more} color="white" shading="unlit" show="wireframe"></gl-mesh>`,
      );
      let sum = 0;
      const count = countPixels(
        scene,
        ([red], x, y) => Math.abs(x - 100) < 15 && Math.abs(y - 100) < 8 && (sum += red),
      );
      // Wires cover up to three tenths of it.
      expect(sum / count, more).to.be.within(170, 215);
    }
  });

  it("keeps a view's helpers out of its scene", async () => {
    const [scene, view] = (
      await mountAll(`<gl-scene ${FLAT}></gl-scene><gl-view show="axes stats"></gl-view>`)
    ).children;
    expect([countPixels(scene), countPixels(view, isRed) > 50]).to.eql([0, true]);
    expect(view.shadowRoot.querySelector('[part=stats]').textContent).to.include('0 triangles');
  });
});
