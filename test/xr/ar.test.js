import { glb, simple, square, urlOf } from '../models/build.js';
import { expect, expectColor, mount, pixelAt } from '../support/index.js';
import { cube, HEAD, Headset, RED } from './headset.js';

const TABLE = { y: 0.8, covers: (x) => x < 0.5 };
const FLOOR = { y: 0 };
/** Where a head that looks 45° down meets the table. */
const SPOT = [0, 0.8, -0.8];
const standing = (size, [x, y, z] = SPOT) => [x, y + size / 2, z];

/** A red square of this side in metres, which stands upright. */
const model = (side, attributes = '') => {
  const bytes = glb(
    simple({ nodes: [{ mesh: 0, translation: [3, 4, 5] }], meshes: [{ primitives: [square(side / 2)] }] }),
  );
  return `<gl-mesh src="${urlOf(bytes)}" ${attributes}></gl-mesh>`;
};

describe('AR', () => {
  let headset;
  beforeEach(() => void (headset = new Headset()));
  afterEach(() => headset.putAway());

  async function place(inside, attributes = '', surfaces = [TABLE, FLOOR]) {
    const scene = await headset.enter('ar', inside, `direction="0 0 -1" ${attributes}`);
    headset.device.sem.surfaces = surfaces;
    headset.lookDown(Math.PI / 4);
    await headset.step();
    return scene;
  }

  for (const [name, inside, attributes, size] of [
    ['a glTF model in metres', () => model(0.25), '', [0.25, 0.25, 0]],
    ['it also under `fit`', () => model(0.25, 'fit'), '', [0.25, 0.25, 0]],
    ['it times its `scale`', () => model(0.25, 'fit scale="2"'), '', [0.5, 0.5, 0]],
    [
      'shapes in the unit of the scene',
      () => cube('red', 'scale="300 200 100"'),
      'unit="mm"',
      [0.3, 0.2, 0.1],
    ],
    [
      'a fitted file in the unit of the scene',
      () => model(10, 'fit scale="3"'),
      'unit="in"',
      [0.254, 0.254, 0],
    ],
    ['what has no unit at the size for a table', () => cube('red', 'scale="80 40 20"'), '', [0.4, 0.2, 0.1]],
    ['a molecule so too', () => cube('red', 'scale="2 2 2"'), 'unit="Å"', [0.4, 0.4, 0.4]],
    ['what casts no shadow', () => cube('red', 'position="0 5 0" shadow="off"'), '', [0.4, 0.4, 0.4]],
    ['a town so too', () => model(900), '', [0.4, 0.4, 0]],
  ])
    it(`stands ${name}`, async () => {
      await place(inside(), attributes);
      headset.expectBox(RED, standing(size[1]), size);
    });

  it('stands it on the side that is down, whatever `up` is', async () => {
    await headset.enter(
      'ar',
      cube('red', 'position="9 9 9" scale="10 20 30"'),
      'unit="cm" up="0 0 1" direction="0 1 0"',
    );
    headset.device.sem.surfaces = [TABLE];
    headset.lookDown(Math.PI / 4);
    await headset.step();
    headset.expectBox(RED, standing(0.3), [0.1, 0.3, 0.2]);
  });

  it('rests what spins on the surface, with its shadow around it', async () => {
    await place(cube('red', 'scale="0.4 0.1 0.4" rotation="0 30t 0"'), 'unit="m" paused show="shadow"');
    headset.expectBox(RED, standing(0.1), [0.4, 0.1, 0.4]);
    for (const eye of [0, 1]) {
      const [red, , , alpha] = pixelAt(headset.picture, ...headset.project([0, 0.8, -0.58], eye));
      expect(red).to.equal(0);
      expect(alpha).to.be.above(10);
    }
  });

  it('sizes a model that comes only after the start', async () => {
    let arrive;
    const arrival = new Promise((resolve) => (arrive = resolve));
    const { fetch } = window;
    const scene = await mount(
      '<gl-scene buttons="ar" direction="0 0 -1" width="160" height="120"></gl-scene>',
    );
    headset.replace(window, 'fetch', (...request) => arrival.then(() => fetch(...request)));
    scene.innerHTML = model(0.25);
    headset.scene = scene;
    await headset.press('ar');
    headset.device.sem.surfaces = [TABLE];
    headset.lookDown(Math.PI / 4);
    await headset.step();
    arrive();
    await scene.ready;
    await headset.step();
    await headset.step();
    headset.expectBox(RED, standing(0.25), [0.25, 0.25, 0]);
  });

  it('leaves out the background, the sky and the fog', async () => {
    await place(
      cube('red', 'opacity="0.5" side="front"'),
      'background="blue" skybox="sky" fog="white 0 0.1"',
    );
    for (const eye of [0, 1]) {
      expectColor(pixelAt(headset.picture, ...headset.project(standing(0.4), eye)), [255, 0, 0, 128], 2);
      expectColor(pixelAt(headset.picture, ...headset.project([0.7, 0.8, -1], eye)), [0, 0, 0, 0]);
    }
  });

  it('holds it before the reader until there is a level surface, and then leaves it there', async () => {
    await place(cube('red'), '', [{ y: 0.8, isWall: true }]);
    const away = 1.1 * Math.SQRT1_2;
    headset.expectBox(RED, [0, HEAD[1] - away, -away], 0.4);
    headset.device.sem.surfaces.push(TABLE);
    await headset.step();
    headset.lookDown(0.5);
    headset.device.position.x = 0.3;
    await headset.step();
    headset.expectBox(RED, standing(0.4), 0.4);
  });

  it('leaves it in the air on a device that knows no surfaces', async () => {
    await headset.putAway();
    headset = new Headset({ supportedFeatures: ['viewer', 'local'] });
    await headset.enter('ar', cube('red'), 'direction="0 0 -1"');
    await headset.step();
    headset.lookDown(0.3);
    await headset.step();
    headset.expectBox(RED, [0, HEAD[1], -1.1], 0.4);
  });

  it('puts something large so far off that the reader is not in it', async () => {
    await place(model(2), '', [{ y: 0.8 }]);
    headset.lookDown(0);
    await headset.step();
    headset.expectBox(RED, standing(2, [0, 0.8, -Math.SQRT2]), [2, 2, 0]);
  });

  it('slides under a finger along the table, down to the floor, and on where nothing was seen', async () => {
    await place(cube('red'));
    const touch = async (point) => {
      headset.aim('right', HEAD, point, { asFinger: true });
      await headset.step();
    };
    await touch(SPOT);
    await touch([-0.3, 0.8, -1]);
    headset.expectBox(RED, standing(0.4, [-0.3, 0.8, -1]), 0.4);
    await touch([1.2, 0, -1.8]);
    headset.expectBox(RED, standing(0.4, [1.2, 0, -1.8]), 0.4);
    headset.device.sem.surfaces = [];
    await touch([0.5, 0, -2]);
    await touch([0.5, 1.7, -2]);
    await headset.dropHands();
    headset.expectBox(RED, standing(0.4, [0.5, 0, -2]), 0.4);
  });

  it('scales about its foot and turns under two fingers, and snaps to its true size', async () => {
    await place(cube('red', 'scale="0.4 0.2 0.1"'), 'unit="m"');
    const pinch = async (gap, twist = 0) => {
      ['left', 'right'].forEach((side, k) => {
        const [x, y] = [Math.cos(twist), Math.sin(twist)].map((part) => part * gap * (k - 0.5));
        const way = [x, (y - 1) * Math.SQRT1_2, (-y - 1) * Math.SQRT1_2];
        headset.aim(
          side,
          HEAD,
          way.map((part, axis) => HEAD[axis] + part),
          { asFinger: true },
        );
      });
      await headset.step();
    };
    await pinch(0.2);
    await pinch(0.4, 0.6);
    headset.expectBox(RED, standing(0.4), [0.8, 0.4, 0.2], 0.6);
    await pinch(0.214);
    headset.expectBox(RED, standing(0.2), [0.4, 0.2, 0.1]);
  });

  it('makes a tap a click on the mesh, which does not move', async () => {
    const scene = await place(cube('red'));
    const targets = [];
    scene.addEventListener('click', ({ target }) => targets.push(target));
    headset.aim('right', HEAD, standing(0.4), { asFinger: true });
    await headset.pull(1, 'right');
    await headset.pull(0, 'right');
    await headset.dropHands();
    expect(targets).to.eql([scene.firstElementChild]);
    headset.expectBox(RED, standing(0.4), 0.4);
  });
});
