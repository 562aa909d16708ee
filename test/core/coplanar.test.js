import { countPixels, expect, expectSamePixels, mount, readPixels } from '../support/index.js';

const VIEW = 'width="120" height="120" eye="1 2 3" far="20" near=".5" paused';
const view = (content) => mount(`<gl-scene ${VIEW}>${content}</gl-scene>`);
const mesh = (color, attributes) => `<gl-mesh shading="unlit" color="${color}" ${attributes}></gl-mesh>`;
const isBlue = ([red, green, blue, alpha]) => !red && !green && blue === 255 && alpha === 255;
const blue = (scene) => countPixels(scene, isBlue);

const FLOOR = mesh('red', 'shape="plane" rotation="-90 0 0" scale="3"');
const TABLE = mesh('red', 'position="0 -.5 0" scale="3 1 3"');
const rug = (position = '.1 0 .2') =>
  mesh('blue', `shape="circle" position="${position}" rotation="-90 0 25" scale="1.2"`);
/** Copies behind the camera, which count and take no time to draw. */
const crowd = (count, y = '0') =>
  `<gl-mesh count="${count}" position="2*mod(i,300) ${y} 99+2*floor(i/300)" color="hsl(i 80% 50%)"></gl-mesh>`;

/** The blue meshes must show as they do with nothing under them. */
async function expectWhole(below, above) {
  const alone = blue(await view(above));
  expect(alone).to.be.above(50);
  expect(blue(await view(below + above))).to.equal(alone);
}

/** Steps the clock often enough that the scene takes it for an animation. */
async function animate(scene, until) {
  for (let step = 1; step <= 12; step++) {
    scene.time = (until * step) / 12;
    await scene.ready;
  }
}

describe('meshes that share a plane', () => {
  for (const count of [127, 20_000])
    it(`lets the later tag win beside ${count} copies`, async () => {
      await expectWhole(crowd(count) + FLOOR, rug());
      await expectWhole(TABLE + crowd(count), rug());
    });

  it('keeps a decal on each of 900 cubes', async () => {
    const place = (y) => `count="900" position="mod(i,30)/10-1.5 ${y} floor(i/30)/10-1.5"`;
    await expectWhole(
      mesh('red', `${place(-0.045)} scale=".09"`),
      mesh('blue', `${place(0)} shape="plane" rotation="-90 0 20" scale=".07"`),
    );
  });

  it('covers 300 small tags with a large one that comes after them', async () => {
    const place = (k) => `position="${(k % 20) / 8 - 1.2} 0 ${k / 130 - 1.2}" rotation="-90 0 ${k}"`;
    const dots = Array.from({ length: 300 }, (_, k) => mesh('red', `shape="plane" ${place(k)} scale=".2"`));
    await expectWhole(dots.join(''), FLOOR.replace('red', 'blue'));
  });

  it('holds at every angle of a turning group, also far from the origin', async () => {
    const turning = (content) =>
      mount(`<gl-scene width="120" height="120" eye="301 2 3" target="300 0 0" paused>${crowd(300)}
        <gl-group position="300 0 0" rotation="9*sin(t) 31*t 7*cos(t)">${content}</gl-group></gl-scene>`);
    const scenes = [await turning(rug()), await turning(TABLE + rug())];
    for (let time = 0; time < 20; time++) {
      for (const scene of scenes) scene.time = time;
      await Promise.all(scenes.map((scene) => scene.ready));
      expect(blue(scenes[1]), `at ${time} s`).to.equal(blue(scenes[0]));
    }
  });

  it('holds for own vertices in a tilted plane, and for a shadow that a matrix has flattened', async () => {
    const ramp = (color, corners) =>
      mesh(color, `vertices="${corners.map(([x, z]) => `${x} ${0.3 * x - 0.2 * z} ${z}`).join(' ')}"`);
    // prettier-ignore
    await expectWhole(ramp('red', [[-2, 2], [2, 2], [0, -2]]), ramp('blue', [[-0.5, 0.7], [0.6, 0.1], [0.1, -0.6]]));
    await expectWhole(
      FLOOR,
      mesh('blue', 'shape="sphere" transform="matrix(4 0 0 0 -1 0 -1 -1 0 0 4 0 0 0 0 4)"'),
    );
  });

  it('stacks 100 copies in the order of their numbers', async () => {
    const disc = 'shape="circle" rotation="-90 0 37*i" scale="3-i/100"';
    const stack = await view(mesh('1-floor(i/99) 0 floor(i/99)', `count="100" ${disc}`));
    const top = await view(mesh('blue', 'shape="circle" rotation="-90 0 37*99" scale="2.01"'));
    expect(blue(stack)).to.equal(blue(top));
  });

  for (const [name, tiles] of Object.entries({
    'turned squares':
      'shape="plane" position="mod(i,40)/20-1 0 floor(i/40)/20-1" rotation="-90 0 0" scale=".05"',
    cubes: 'position="mod(i,40)/20-1 -.025 floor(i/40)/20-1" scale=".05"',
    discs:
      'shape="circle" position="(mod(i,40)+floor(i/40)%2/2)/20-1 0 floor(i/40)*.0434-1" rotation="-90 0 0" scale=".05"',
    'overlapping balls':
      'shape="sphere" segments="8" position="mod(i,40)/30-.6 -.025 floor(i/40)/30-.6" scale=".05"',
  }))
    it(`does not lift a floor of ${name} through what lies just above it`, async () => {
      const over = async (color) =>
        blue(
          await view(
            `<gl-group rotation="0 33 0">${mesh(color, `count="1600" ${tiles}`)}</gl-group>${rug('0 .02 0')}`,
          ),
        );
      // Copies of one colour need no layers.
      const unlayered = await over('red');
      expect(unlayered).to.be.above(500);
      expect(await over('1 i/n 0')).to.equal(unlayered);
    });

  for (const [name, base] of Object.entries({ floor: FLOOR, table: TABLE }))
    it(`layers a decal in the frame in which it lands on a ${name}, among 5,000 copies that move`, async () => {
      const scene = await view(crowd(5000, 'sin(t+i)') + base + rug('.1 max(0,1-t) .2'));
      await animate(scene, 1);
      const landed = blue(scene);
      expect(landed).to.equal(blue(await view(rug())));
    });

  it('keeps the layer of a decal that a script builds anew in each frame', async () => {
    const tables = mesh('red', 'count="400" position="9*i -.5 0" scale="3 1 3"');
    const alone = blue(await view(rug()));
    const scene = await view(tables + rug());
    for (let frame = 0; frame < 12; frame++) {
      scene.lastElementChild.side = frame % 2 ? 'front' : 'both';
      await scene.ready;
      expect(blue(scene), `in frame ${frame}`).to.equal(alone);
    }
  });

  it('keeps 3,000 sliding copies in the order of their numbers', async () => {
    const swarm = (attributes) =>
      mount(
        `<gl-scene width="100" height="100" eye="0 0 3" paused ${attributes}>${mesh(
          'hsl(137*i 90% 50%)',
          'shape="plane" count="3000" position="random(-1,1)+sin(t+i)/4 random(-1,1) 0" scale=".08"',
        )}</gl-scene>`,
      );
    const scene = await swarm('');
    await animate(scene, 3);
    expectSamePixels(readPixels(scene), await swarm('time="3"'), { tolerance: 2, outliers: 10 });
  });
});
