import { expectClose } from '../core/stage.js';
import { countPixels, expect, mount } from '../support/index.js';
import { isRed, modelOf, place, RED, redShare, seek, sheet, still, touchesEdge } from './support.js';

const FLOOR = `<gl-mesh shape="plane" rotation="-90 0 0" scale="10" ${RED}></gl-mesh>`;
const ball = (position) =>
  `<gl-mesh shape="sphere" color="blue" shading="unlit" position="${position}"></gl-mesh>`;
const bluePixels = (scene) => countPixels(scene, ([, , blue]) => blue > 127);

describe('framing motion', () => {
  for (const projection of ['perspective', 'orthographic'])
    for (const position of ['2*t, 5*t - 4.9*t^2, 0', '3*t 1 0', '0 1 -exp(t)', '0, 1 + tan(t)^4, 0'])
      it(`shows the floor, and the first second of a ball at ${position}, ${projection}`, async () => {
        const scene = await still(FLOOR + ball(position), `projection="${projection}"`);
        const { camera } = scene;
        for (const time of [0, 0.5, 1]) {
          await seek(scene, time);
          expect(bluePixels(scene)).to.be.above(8);
          expect(touchesEdge(scene)).to.equal(false);
        }
        await seek(scene, 60);
        expect(redShare(scene)).to.be.above(0.025);
        scene.reframe();
        expectClose(place(scene), place({ camera }));
      });

  it('holds the top of a high throw', async () => {
    const scene = await still(FLOOR + ball('t, 20*t - 4.9*t^2, 0'), 'time="2.04"');
    expect([bluePixels(scene) > 0, touchesEdge(scene), redShare(scene) > 0.005]).to.eql([true, false, true]);
  });

  for (const position of [
    '12*sin(t/4) 0 0',
    '8*cos(t*pi/36) 0 8*sin(t*pi/36)',
    'min(t/2, 10) 0 0',
    't/20 0 0',
  ])
    it(`holds all of ${position}`, async () => {
      const scene = await still(ball(position));
      for (let time = 0; time <= 72; time += 18) {
        await seek(scene, time);
        expect([bluePixels(scene) > 0, touchesEdge(scene)], `at ${time}`).to.eql([true, false]);
      }
    });
});

describe('framing a pole', () => {
  const plot = (height, more = '') =>
    `<gl-mesh surface="u, ${height}, v" u="-2 2" v="-2 2" ${RED} ${more}></gl-mesh>`;
  const distanceOf = ({ camera: { eye, target } }) => Math.hypot(...eye.map((part, k) => part - target[k]));

  for (const height of ['1/(u*u + v*v)', '1/(u - 1e-9)', 'tan(u*pi/2)', '1/((u - sin(t))^2 + v*v)'])
    it(`shows ${height} alike at any number of segments`, async () => {
      const scene = await still(plot(height));
      expect(redShare(scene)).to.be.above(0.08);
      const distance = distanceOf(scene);
      scene.firstChild.segments = 151;
      scene.reframe();
      expect(distanceOf(scene)).to.be.closeTo(distance, distance / 20);
    });

  it('shows one in map coordinates', async () => {
    const far = plot('1/(u*u + v*v)').replace('surface="u,', 'surface="u + 5e6,');
    expect(redShare(await still(far))).to.be.above(0.08);
  });

  it('keeps a tall peak whole', async () => {
    expect(touchesEdge(await still(plot('20*exp(-4*(u*u + v*v))')))).to.equal(false);
  });

  it('keeps the depth order beside a pole in an orthographic picture', async () => {
    const under = '<gl-mesh color="blue" shading="unlit" position="1 -.2 1" scale=".1"></gl-mesh>';
    const pole = plot('1e-3/(u*u + v*v + 1e-15)');
    for (const content of [under + pole, pole + under])
      expect(bluePixels(await still(content, 'projection="orthographic"'))).to.equal(0);
  });

  it('shows copies that lie along one', async () => {
    const scene = await still(
      `<gl-mesh count="201" scale=".2" position="i/50-2, 1/(i/50-2.0001), 0" ${RED}></gl-mesh>`,
    );
    expect(countPixels(scene, isRed)).to.be.above(60);
  });
});

describe('framing strays', () => {
  const STRAYS = [900, 0, 0, 0, -40, 7, 3, 3, -1e5];
  const [positions, indices] = sheet(20);
  const count = positions.length / 3;
  const mesh = (url) => `<gl-mesh src="${url}"></gl-mesh>`;

  for (const [name, content] of [
    ['points of a scan', () => mesh(modelOf([...positions, ...STRAYS], undefined, 0))],
    ['own points', () => `<gl-mesh mode="points" vertices="${[...positions, ...STRAYS]}"></gl-mesh>`],
    ['vertices that no face uses', () => mesh(modelOf([...positions, ...STRAYS], indices))],
    ['a spike', () => mesh(modelOf([...positions, 0, 0, -1e4], [...indices, 0, 1, count]))],
    [
      'a speck',
      () =>
        mesh(
          modelOf(
            [...positions, 90, 0, 0, 90.1, 0, 0, 90, 0.1, 0],
            [...indices, count, count + 1, count + 2],
          ),
        ),
    ],
  ])
    it(`passes over ${name}`, async () => {
      const clean = await still(mesh(modelOf(positions, indices)));
      expectClose(place(await still(content())), place(clean), 1e-5);
    });

  it('keeps a large, plain part beside a fine one', async () => {
    const wall = [10, 0, 0, 20, 0, 0, 10, 10, 0];
    const scene = await still(
      mesh(modelOf([...positions, ...wall], [...indices, count, count + 1, count + 2])),
    );
    expectClose(scene.camera.target, [9.75, 4.75, 0]);
  });
});

describe('framing labels', () => {
  function expectHeld(scene) {
    const box = scene.getBoundingClientRect();
    for (const label of scene.querySelectorAll('gl-label')) {
      const { left, top, right, bottom } = label.getBoundingClientRect();
      expect(getComputedStyle(label).visibility).to.equal('visible');
      expect(Math.min(left - box.left, top - box.top, box.right - right, box.bottom - bottom)).to.be.at.least(
        0,
      );
    }
  }

  for (const projection of ['perspective', 'orthographic'])
    it(`holds their whole text, also after a resize, ${projection}`, async () => {
      const scene = await mount(
        `<gl-scene width="400" height="300" projection="${projection}"><gl-mesh></gl-mesh>
          <gl-label position="0 1 0">One<br>two</gl-label><gl-label position="1 0 0">On the right</gl-label></gl-scene>`,
      );
      expectHeld(scene);
      Object.assign(scene, { width: 200, height: 150 });
      await scene.ready;
      expectHeld(scene);
    });

  it('holds one that moves, and one that is added', async () => {
    const scene = await still('<gl-mesh></gl-mesh>');
    scene.insertAdjacentHTML('beforeend', '<gl-label position="0 1.5*sin(t) 0">Top</gl-label>');
    await seek(scene, Math.PI / 2);
    expectHeld(scene);
  });

  it('does not lose the mesh for one that is far off', async () => {
    const scene = await still('<gl-mesh></gl-mesh><gl-label position="0 500 0">Far</gl-label>');
    expectClose(place(scene), place(await still('<gl-mesh></gl-mesh>')));
  });
});
