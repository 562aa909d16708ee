import fc from 'fast-check';
import { countPixels, expect, expectSamePixels, mount } from '../support/index.js';
import { HEIGHT, isRed, redShare, still, WIDTH } from './support.js';

const WALKER = 'eye="0 1.7 0" target="0 1.7 -1000"';
const CUBE = '<gl-mesh position="0 1 -4" color="red" shading="unlit"></gl-mesh>';
const GREEN = 'color="lime" shading="unlit"';
const ground = (scale) => `<gl-mesh shape="plane" rotation="-90 0 0" scale="${scale}" ${GREEN}></gl-mesh>`;
/** A bowl, whose box holds the eye. */
const VALLEY = `<gl-mesh surface="u, (u*u + v*v)/1e5, v" u="-1e4 1e4" v="-1e4 1e4" ${GREEN}></gl-mesh>`;

const wall = (depth, scale, color) =>
  `<gl-mesh shape="plane" position="0 250 ${-depth}" rotation="0 20 0" scale="${scale}" color="${color}" shading="unlit"></gl-mesh>`;
/** A thousand units off, and one apart. */
const WALLS = wall(1000, 200, 'lime') + wall(1001, 150, 'blue');

describe('automatic near and far', () => {
  for (const [name, land] of [
    ['a ground of 20,000', ground(2e4)],
    ['a valley of 20,000', VALLEY],
  ])
    it(`clip nothing over ${name}, and tell far walls apart`, async () => {
      // In a smaller picture, a rasteriser with four bits below the pixel rounds the ground's corners onto the horizon.
      const scene = await mount(
        `<gl-scene width="300" height="240" resolution="1" ${WALKER}>${land + CUBE + WALLS}</gl-scene>`,
      );
      expect(
        countPixels(scene, ([, , , alpha], x, y) => y > 120 && alpha < 255),
        'holes in the ground',
      ).to.equal(0);
      // The cube's front is 3.5 away.
      expect(countPixels(scene, isRed)).to.be.above((240 / (7 * Math.tan(Math.PI / 8))) ** 2);
      expect(countPixels(scene, ([, , blue]) => blue > 0)).to.equal(0);
    });

  it('keep a speck at any distance, anywhere in the picture', async () => {
    const scene = await still(ground(2e4) + CUBE, WALKER);
    const side = fc.integer({ min: -3, max: 3 });
    const property = fc.asyncProperty(fc.integer({ min: -4, max: 6 }), side, side, async (power, x, y) => {
      const depth = 2 ** power;
      const position = [(x * depth) / 7, 1.7 + (Math.abs(y) * depth) / 9, -depth];
      Object.assign(scene.lastChild, { position, scale: depth / 30 });
      await scene.ready;
      expect(countPixels(scene, isRed)).to.be.above(12);
    });
    await fc.assert(property, { seed: 12, numRuns: 20 });
  });

  it('keep a sky that is a hundred million times as far as the cube', async () => {
    const scene = await still(
      `<gl-mesh shape="sphere" side="back" scale="8e8" ${GREEN}></gl-mesh>${CUBE}`,
      WALKER,
    );
    expect([countPixels(scene), redShare(scene) > 0.05]).to.eql([WIDTH * HEIGHT, true]);
    expect((await scene.pick(WIDTH / 2, HEIGHT * 0.7)).element).to.equal(scene.lastChild);
  });

  it('lose no precision to a floor that the eye lies in', async () => {
    const { projection } = (await still(ground(100) + CUBE, 'eye="0 0 5"')).matrices;
    const [near, far] = [-1, 1].map((sign) => projection[14] / (projection[10] + sign));
    expect(far / near).to.be.below(2001);
  });

  it("leave room for an author's vertex shader", async () => {
    const shader = `<gl-shader><script type="x-shader/x-vertex">
      void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(0, 0, position.x < 0. ? -4. : 3.), 1); }
    </script></gl-shader>`;
    const content = `<gl-mesh color="red">${shader}</gl-mesh>`;
    const roomy = await still(content, 'eye="2 0 5" near=".1" far="50"');
    expect(countPixels(roomy)).to.be.above(500);
    expect(countPixels(await still(content, 'eye="2 0 5"'))).to.equal(countPixels(roomy));
  });

  for (const count of [255, 256])
    it(`are the same for ${count} copies whether their group has moved or not`, async () => {
      const content = (rotation) =>
        `<gl-group rotation="${rotation}"><gl-mesh count="${count}" scale=".2" position="cos(i) sin(3*i) sin(i)" shading="depth"></gl-mesh></gl-group>`;
      const moved = await still(content('0 0 0'), 'eye="0 0 6"');
      for (const rotation of ['0 10 0', '30 45 0']) {
        moved.firstChild.rotation = rotation;
        await moved.ready;
      }
      expectSamePixels(moved, await still(content('30 45 0'), 'eye="0 0 6"'), { tolerance: 1, outliers: 10 });
    });
});
