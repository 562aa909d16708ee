import { counts } from '../stage/watch.js';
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
import { project } from '../core/maths.js';
import { glb, list, urlOf } from '../models/build.js';

const SIZE = 'width="120" height="120" resolution="1" paused';
const CAMERA = 'eye="0 4 8" projection="orthographic" frustum="-3 3 -3 3"';
const show = (content, attributes = CAMERA) =>
  mount(`<gl-scene show="shadow" ${SIZE} ${attributes}>${content}</gl-scene>`);
const mesh = (attributes = '') => `<gl-mesh shading="unlit" color="red" ${attributes}></gl-mesh>`;

/** The pixel at a point of the world. */
function seenAt(scene, point, backdrop) {
  const [x, y] = project(scene.matrices, point);
  return pixelAt(readPixels(scene, backdrop), 60 + 60 * x, 60 - 60 * y);
}
const isShadow = ([red, , , alpha]) => alpha > 0 && !red;

/** How dark the shadow is at a point of the floor. */
function darkness(scene, point) {
  const [red, , , alpha] = seenAt(scene, point);
  expect(red, `a mesh before ${point}`).to.equal(0);
  return alpha;
}

async function change(scene, element, properties) {
  Object.assign(element, properties);
  await scene.ready;
}

describe('show="shadow"', () => {
  it('is darkest where a mesh touches the floor, and fades to nothing', async () => {
    const scene = await show(mesh('scale="2"'));
    const found = [1.06, 1.2, 1.4, 1.7].map((x) => darkness(scene, [x, -1, 0]));
    expect(found[0]).to.be.within(40, 130);
    expect(found).to.eql([...found].sort((a, b) => b - a));
    expect(found[3]).to.equal(0);
    expect(darkness(scene, [-1.225, -1, 0])).to.be.closeTo(darkness(scene, [1.225, -1, 0]), 6);
    expect(scene.stats.triangles).to.equal(12);
  });

  it('darkens a page, a background and a mat by the same share', async () => {
    const point = [1.15, -1, 0];
    const cube = mesh('scale="2"');
    const left = 1 - darkness(await show(cube), point) / 255;
    const shaded = [200 * left, 100 * left, 50 * left, 255];
    expectColor(seenAt(await show(cube, `${CAMERA} background="#c86432"`), point), shaded, 2);
    const mat =
      '<gl-mesh shape="plane" shading="unlit" color="#c86432" rotation="-90 0 0" position="0 -1 0" scale="6"';
    expectColor(seenAt(await show(`${cube}${mat} shadow="off"></gl-mesh>`), point), shaded, 2);
    expectColor(seenAt(await show(`${cube}${mat}></gl-mesh>`), [2.7, -1, 2.7]), [200, 100, 50, 255]);
  });

  it('lies under the lowest vertex of a turned mesh, and not under its box', async () => {
    const upright = await show(mesh('shape="sphere" segments="96 48" scale="2 0.6 2"'));
    const turned = await show(
      `<gl-group scale="2 0.6 2">${mesh('shape="sphere" segments="96 48" rotation="40 0 40"')}</gl-group>`,
    );
    expect(darkness(turned, [0, -0.3, 1])).to.be.closeTo(darkness(upright, [0, -0.3, 1]), 12);
    expect(darkness(upright, [0, -0.3, 1])).to.be.above(20);
  });

  it('lies under what a cut leaves, and follows the cut', async () => {
    const scene = await show(mesh('scale="2" cut="y < 0"'));
    for (const level of [0, 0.5, -0.5]) {
      await change(scene, scene.firstChild, { cut: `y < ${level}` });
      const left = await show(mesh(`scale="2 ${1 - level} 2" position="0 ${(1 + level) / 2} 0"`));
      const foot = [1.06, level, 0];
      expect(darkness(scene, foot)).to.be.above(20).and.closeTo(darkness(left, foot), 4);
      expect(darkness(scene, [0, level - 1, 1.1])).to.equal(0);
    }
    await change(scene, scene.firstChild, { cut: 'y < 5' });
    expect(countPixels(scene, isShadow)).to.equal(0);
  });

  it('is the same under a cut sheet, a spinning part or a lost mesh as under the shape that is left', async () => {
    const sheet = 'shape="plane" side="both" rotation="-45 0 0"';
    const height = Math.SQRT1_2 / 2;
    for (const [cut, left] of [
      [
        mesh(`${sheet} scale="3 2 1" cut="y < 0"`),
        mesh(`${sheet} scale="3 1 1" position="0 ${height} ${-height}"`),
      ],
      [
        mesh('scale="2 4 2" rotation="0 40*t 0" cut="y < 0"'),
        mesh('scale="2" position="0 1 0" rotation="0 40*t 0"'),
      ],
      [mesh() + mesh('position="0 -3 0" cut="y < 0"'), mesh()],
    ]) {
      const pictures = [readPixels(await show(cut), 'white'), readPixels(await show(left), 'white')];
      expectSamePixels(...pictures, { tolerance: 12, outliers: 200 });
    }
  });

  it('stays on the floor, and pales, as a mesh rises with time or by script', async () => {
    const timed = await show(mesh('position="0 1-cos(t) 0"'));
    await change(timed, timed, { time: Math.PI });
    const high = darkness(timed, [0, -0.5, 0]);
    await change(timed, timed, { time: Math.PI / 2 });
    expect(high).to.be.within(5, darkness(timed, [0, -0.5, 0]) - 10);

    const scripted = await show(mesh());
    await change(scripted, scripted.firstChild, { position: '2 0.8 0' });
    expect(darkness(scripted, [0, -0.5, 0])).to.equal(0);
    expect(darkness(scripted, [2, -0.5, 0.2])).to.be.above(10);
    await change(scripted, scripted.firstChild, { position: '0 -1 0' });
    expect(darkness(scripted, [0.56, -1.5, 0])).to.be.above(20);
  });

  it('follows a skinned model', async () => {
    // A one-sided sheet that faces up, and that its joint carries from x = -1.5 to 1.5, above the floor.
    const model = {
      nodes: [{ mesh: 0, skin: 0 }, {}],
      skins: [{ joints: [1] }],
      meshes: [
        {
          primitives: [
            {
              attributes: {
                POSITION: list(3, [-1, 0.6, 0.4, 1, 0.6, 0.4, 0, 0.6, -0.6]),
                JOINTS_0: list(4, new Uint8Array(12)),
                WEIGHTS_0: list(4, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
              },
            },
          ],
        },
      ],
      animations: [
        {
          samplers: [{ input: list(1, [0, 1, 2]), output: list(3, [-1.5, 0, 0, 1.5, 0, 0, 0, -0.6, 0]) }],
          channels: [{ sampler: 0, target: { node: 1, path: 'translation' } }],
        },
      ],
    };
    const scene = await show(
      mesh(`src="${urlOf(glb(model))}" animation`) + mesh('scale="0.2 2 0.2" position="0 1 -2"'),
    );
    const sides = () => [-1.5, 1.5].map((x) => darkness(scene, [x, 0, 0.1]) > 15);
    expect(sides()).to.eql([true, false]);
    await change(scene, scene, { time: 1 });
    expect(sides()).to.eql([false, true]);
  });

  it('is paler under a see-through mesh, and missing under one with shadow="off"', async () => {
    const scene = await show(
      ['', 'opacity="0.5"', 'shadow="off"']
        .map((more, k) => mesh(`position="${2 * k - 2} 0 0" ${more}`))
        .join(''),
    );
    const [solid, half, none] = [-2, 0, 2].map((x) => darkness(scene, [x, -0.5, 0.65]));
    expect(half).to.be.within(solid * 0.4, solid * 0.85);
    expect(none).to.equal(0);
  });

  it('lies across `up`, in either handedness, at any size and place', async () => {
    const usual = await show(mesh(), 'eye="0 2 3"');
    for (const [content, camera] of [
      [mesh(), 'eye="0 -3 2" up="0 0 1"'],
      [mesh(), 'eye="0 -2 3" up="0 -1 0"'],
      [mesh(), 'eye="0 2 -3" handedness="left"'],
      [mesh('scale="0.001"'), 'eye="0 0.002 0.003"'],
      [mesh('position="5e6 0 0"'), 'eye="5e6 2 3" target="5e6 0 0"'],
    ])
      expectSamePixels(readPixels(await show(content, camera), 'white'), readPixels(usual, 'white'), {
        tolerance: 12,
        outliers: 20,
      });
  });

  it('is not seen from below, nor in thick fog, nor once it is switched off', async () => {
    expect(countPixels(await show(mesh(), 'eye="0 -2 3"'), isShadow)).to.equal(0);
    const scene = await show(mesh(), 'eye="0 2 3"');
    expect(countPixels(scene, isShadow)).to.be.above(100);
    await change(scene, scene, { fog: 'red 0 1' });
    expect(countPixels(scene, isShadow)).to.equal(0);
    await change(scene, scene, { fog: null, show: null });
    expect(countPixels(scene, isShadow)).to.equal(0);
  });

  it('is whole in the picture of an automatic camera', async () => {
    for (const [content, camera] of [
      [mesh(), ''],
      [mesh('shape="sphere"'), 'direction="0 -1 -0.3"'],
      [mesh('scale="3 1 3"'), 'projection="orthographic" direction="0 -1 -1"'],
      [mesh('scale="4 0.2 1" position="0 2 0"') + mesh('scale="0.2 2 0.2" position="0 1 0"'), ''],
    ]) {
      const picture = readPixels(await show(content, camera));
      expect(countPixels(picture, isShadow)).to.be.above(100);
      expect(countPixels(picture, ([, , , alpha], x, y) => alpha > 1 && !(x % 119 && y % 119))).to.equal(0);
    }
  });

  it('is worked out again only when a mesh changes', async () => {
    const scene = await show(mesh());
    async function drawsFor(element, properties) {
      const before = counts.draws;
      await change(scene, element, properties);
      return counts.draws - before;
    }
    expect(await drawsFor(scene, { eye: '3 4 8' })).to.equal(2);
    expect(await drawsFor(scene.firstChild, { position: '1 0 0' })).to.equal(5);
  });

  it('shows in a view, under effects and in a saved picture', async () => {
    const page = await mountAll(`<gl-scene id="floor" show="shadow" ${SIZE} ${CAMERA}>${mesh()}</gl-scene>
      <gl-view for="floor" width="120" height="120" resolution="1" effects="blur(0)"></gl-view>`);
    const [scene, view] = page.children;
    const expected = readPixels(scene, 'white');
    expect(countPixels(scene, isShadow)).to.be.above(50);
    for (const other of [view, await createImageBitmap(await scene.toBlob())])
      expectSamePixels(readPixels(other, 'white'), expected, { tolerance: 2, outliers: 80 });
  });
});
