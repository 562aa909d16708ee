import { counts, loseContext } from '../stage/watch.js';
import { project } from '../core/maths.js';
import { imageOf } from '../core/stage.js';
import { clip, glb, list, simple, square, urlOf } from '../models/build.js';
import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';

// With gamma off, a white floor shows 51 in shadow, and 51 + 204 · n·l in the light.
const SHADE = 51;
const MATT = 'color="white" specular="black"';
const floor = (size = 12) => `<gl-mesh shape="plane" rotation="-90 0 0" scale="${size}" ${MATT}></gl-mesh>`;
const lamp = (type, position, more = '') =>
  `<gl-light shadow type="${type}" position="${position}" intensity="0.8" ${type === 'spot' ? 'angle="50"' : ''} ${more}></gl-light>`;
/** A unit square at height 1, whose shadow from `SUN` spans x from 1.5 to 2.5. */
const roof = (more = '', inside = '') =>
  `<gl-mesh ${more} ${more.includes('src=') ? '' : 'shape="plane"'} rotation="-90 0 0" position="0 1 0">${inside}</gl-mesh>`;
const SUN = lamp('directional', '-2 1 0');
const SUNLIT = SHADE + 204 / Math.sqrt(5);

const stage = (content, attributes = '') =>
  mount(`<gl-scene ${attributes} width="200" height="200" resolution="1" gamma="off" eye="0 10 0" up="0 0 -1">
    <gl-light type="ambient" intensity="0.2"></gl-light>${content}</gl-scene>`);

function levelAt(scene, point, picture = scene) {
  const [x, y] = project(scene.matrices, point);
  return pixelAt(picture, (x + 1) * 100, (1 - y) * 100)[0];
}
const expectFloor = (scene, x, z, level, tolerance = 2) =>
  expect(levelAt(scene, [x, 0, z]), `the floor at ${x} ${z}`).to.be.closeTo(level, tolerance);

function expectRoofShadow(scene, scale = 1, shift = 0) {
  for (const [x, z] of [
    [2, 0],
    [1.75, 0.35],
    [2.2, -0.3],
  ])
    expectFloor(scene, x * scale + shift, z * scale, SHADE);
  for (const [x, z] of [
    [1.1, 0],
    [2.9, 0],
    [2, 0.7],
    [-3, -3],
  ])
    expectFloor(scene, x * scale + shift, z * scale, SUNLIT);
}

describe('shadows', () => {
  it('fall where a directional light puts them, with a soft edge', async () => {
    const scene = await stage(SUN + floor() + roof());
    expectRoofShadow(scene);
    const picture = readPixels(scene);
    const across = Array.from({ length: 16 }, (_, k) => levelAt(scene, [2, 0, 0.2 + k * 0.0414], picture));
    expect(across).to.eql([...across].sort((a, b) => a - b));
    expect(across.filter((level) => level > SHADE + 2 && level < SUNLIT - 2).length).to.be.at.least(2);
  });

  for (const type of ['spot', 'point'])
    it(`spread from a ${type} light`, async () => {
      // The square is half way to the floor, so its shadow is twice its size.
      const scene = await stage(
        lamp(type, '-2 2 0', type === 'spot' ? 'target="2 0 0"' : '') + floor() + roof(),
      );
      for (const [x, z] of [
        [2, 0],
        [1.3, 0.8],
        [2.4, -0.7],
      ])
        expectFloor(scene, x, z, SHADE);
      for (const [x, z] of [
        [2, 1.3],
        [3.5, 0],
      ])
        expectFloor(scene, x, z, SHADE + 408 / Math.hypot(x + 2, 2, z));
    });

  for (const hand of ['right', 'left'])
    it(`fall all around a point light inside its bulb, ${hand}-handed`, async () => {
      const scene = await stage(
        `${lamp('point', '0 1 0')}${floor()}<gl-mesh shape="sphere" position="0 1 0" scale="0.2"></gl-mesh>
        <gl-mesh shape="sphere" count="7" scale="0.4" position="1.2*cos(i*tau/7 + 1) 0.6 1.2*sin(i*tau/7 + 1)"></gl-mesh>`,
        `handedness="${hand}"`,
      );
      for (let k = 0; k < 14; k++) {
        const angle = (k * Math.PI) / 7 + 1;
        expectFloor(
          scene,
          3 * Math.cos(angle),
          3 * Math.sin(angle),
          k % 2 ? SHADE + 204 / Math.sqrt(10) : SHADE,
        );
      }
    });

  it('are the same at any scale and far from the origin', async () => {
    for (const [scale, shift] of [
      [1e-4, 0],
      [1e5, 0],
      [1, 5000],
    ]) {
      const content = `<gl-group scale="${scale}" position="${shift} 0 0">${SUN}${floor()}${roof()}</gl-group>`;
      expectRoofShadow(
        await stage(content, `eye="${shift} ${10 * scale} 0" target="${shift} 0 0"`),
        scale,
        shift,
      );
    }
  });

  it('stay sharp on a huge floor, and among casters that are far apart', async () => {
    const slab = `<gl-mesh scale="2000 1 2000" position="0 -0.5 0" ${MATT}></gl-mesh>`;
    const crowd = '<gl-mesh count="20" position="900*cos(i) 1 900*sin(i)"></gl-mesh>';
    for (const ground of [floor(5000), slab, slab + crowd])
      expectRoofShadow(await stage(SUN + ground + roof()));
    const scene = await stage(lamp('point', '-2 2 0') + slab + crowd + roof());
    expectFloor(scene, 2, 0.7, SHADE);
    expectFloor(scene, 2, 1.4, SHADE + 408 / Math.hypot(4, 2, 1.4));
  });

  it('leave no acne on lit surfaces, at any slant', async () => {
    // Side by side and in one plane, so that all are in the map and none shades another.
    const tiles = `<gl-mesh count="16" shape="plane" rotation="-90 0 0" scale="2" position="2*mod(i,4)-3 0 2*floor(i/4)-3" ${MATT}></gl-mesh>`;
    for (const type of ['directional', 'point', 'spot'])
      for (const position of ['0 5 0', '3 3 1', '-6 1 4']) {
        const scene = await stage(lamp(type, position) + tiles);
        const shadowed = readPixels(scene);
        scene.children[1].shadow = false;
        await scene.ready;
        expectSamePixels(shadowed, scene, { tolerance: 2 });
      }
  });

  it('start at the foot of what casts them', async () => {
    const scene = await stage(`${SUN}${floor()}<gl-mesh position="-0.5 0.5 0"></gl-mesh>`);
    expectFloor(scene, 0.06, 0, SHADE);
  });

  it('fall from a wall, and on a mesh that casts none', async () => {
    const wall = '<gl-mesh shape="plane" rotation="0 90 0" scale="12 1 1" position="0 0.5 0"></gl-mesh>';
    for (const ground of [floor(), floor().replace('shape', 'shadow="off" shape')]) {
      const scene = await stage(SUN + ground + wall);
      expectFloor(scene, 1, 3, SHADE);
      expectFloor(scene, 2.5, 3, SUNLIT);
    }
  });

  it('obey shadow="off", and follow changes', async () => {
    const scene = await stage(SUN + floor() + roof('shadow="off"'));
    const [, sun, , mesh] = scene.children;
    const expectAfter = async (change, level) => (
      change(),
      await scene.ready,
      expectFloor(scene, 2, 0, level)
    );
    expectFloor(scene, 2, 0, SUNLIT);
    await expectAfter(() => mesh.removeAttribute('shadow'), SHADE);
    await expectAfter(() => (sun.position = '2 1 0'), SUNLIT);
    await expectAfter(() => (mesh.position = '4 1 0'), SHADE);
    await expectAfter(() => mesh.remove(), SUNLIT);
  });

  it('have the holes of a cut-out, and are paler under glass', async () => {
    for (const [role, hole] of [
      ['color', '#0000'],
      ['opacity', 'black'],
    ]) {
      const map = `<gl-texture as="${role}" wrap="clamp" src="${imageOf([['white'], [hole]], 16)}"></gl-texture>`;
      const scene = await stage(SUN + floor() + roof('', map));
      expectFloor(scene, 2, -0.25, SHADE);
      expectFloor(scene, 2, 0.25, SUNLIT);
    }
    expectFloor(await stage(SUN + floor() + roof('opacity="0.5"')), 2, 0, (SHADE + SUNLIT) / 2);
  });

  it('follow the holes of a texture that a script slides', async () => {
    const map = `<gl-texture src="${imageOf([['white'], ['#0000']], 16)}"></gl-texture>`;
    const scene = await stage(SUN + floor() + roof('', map));
    for (const step of [1, 2, 3]) {
      scene.querySelector('gl-texture').offset = [0, step / 2];
      await scene.ready;
      expectFloor(scene, 2, -0.25, step % 2 ? SUNLIT : SHADE);
    }
  });

  it('follow a skin', async () => {
    const skin = {
      JOINTS_0: list(4, new Uint8Array(16)),
      WEIGHTS_0: list(4, Array(4).fill([1, 0, 0, 0]).flat()),
    };
    const model = simple({
      nodes: [{ mesh: 0, skin: 0 }, {}],
      meshes: [{ primitives: [square(0.5, skin)] }],
      skins: [{ joints: [1] }],
      animations: [clip('Slide', 1, 'translation', [0, 4], list(3, [0, 0, 0, 0, 4, 0]))],
    });
    const scene = await stage(SUN + floor() + roof(`src="${urlOf(glb(model))}" animation="0"`), 'paused');
    expectRoofShadow(scene);
    scene.time = 2;
    await scene.ready;
    expectFloor(scene, 2, 0, SUNLIT);
    expectFloor(scene, 2, -2, SHADE);
  });

  it('fall on every lit shading', async () => {
    for (const shading of ['gouraud', 'flat', 'toon', 'pbr']) {
      const ground = floor().replace('shape', `shading="${shading}" shape`);
      const scene = await stage(SUN + ground + roof(), 'tone-mapping="none"');
      expectFloor(scene, 2, 0, SHADE);
      expect(levelAt(scene, [2, 0, 2])).to.be.above(120);
    }
  });

  it('are drawn again only when a mesh or a light changes', async () => {
    const scene = await stage(SUN + floor() + '<gl-mesh shape="torus" position="0 1 0"></gl-mesh>');
    const drawsFor = async (change) => {
      const before = counts.draws;
      change();
      await scene.ready;
      return counts.draws - before;
    };
    expect(await drawsFor(() => (scene.eye = '6 8 0'))).to.equal(2);
    expect(await drawsFor(() => (scene.children[1].color = 'red'))).to.equal(2);
    expect(await drawsFor(() => (scene.children[1].position = '-1 1 0'))).to.equal(3);
    expect(await drawsFor(() => (scene.children[3].rotation = '10 0 0'))).to.equal(3);
  });

  it('come from four lights beside twelve textures and an environment, and a fifth is refused', async () => {
    const textures = `<gl-texture src="${imageOf([['white']])}"></gl-texture>`.repeat(12);
    const suns = ['-2 1 0', '2 1 0', '0 1 2', '0 1 -2', '2 1 2'].map((position) =>
      lamp('directional', position).replace('0.8', '0.2'),
    );
    const ground = floor().replace('><', `>${textures}<`);
    const scene = await stage(
      suns.join('') + ground + roof(),
      `environment="${imageOf([['black', 'black']])}"`,
    );
    expect(expectProblem(scene, 'limit').element).to.equal(scene.children[5]);
    const one = 51 / Math.sqrt(5);
    for (const [x, z] of [
      [2, 0],
      [-2, 0],
      [0, 2],
      [0, -2],
    ])
      expectFloor(scene, x, z, SHADE + 3 * one + 17);
    expectFloor(scene, -2, -2, SHADE + 4 * one + 17);
    scene.children[1].remove();
    await scene.ready;
    expect(scene.problems).to.eql([]);
  });

  it('are not cast by ambient light, which is said', async () => {
    const scene = await stage('<gl-light type="ambient" shadow></gl-light><gl-mesh></gl-mesh>');
    expectProblem(scene, 'shadowless-light');
    expect(countPixels(scene)).to.be.above(0);
  });

  it('come back after a lost context', async () => {
    const scene = await stage(SUN + floor() + roof(), 'background="blue"');
    await loseContext();
    scene.background = 'red';
    await scene.ready;
    expectRoofShadow(scene);
    expectColor(pixelAt(scene, 0, 0), [SUNLIT], 2);
  });
});
