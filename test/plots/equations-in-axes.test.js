import { countPixels, expect, expectColor, mount, pixelAt } from '../support/index.js';
import { boxOf, expectNear, isRed } from '../classroom/support.js';

/** The cube fills the middle 160 pixels, with x to the right and y upward. */
const inAxes = (ranges, mesh) =>
  mount(`<gl-scene width="200" height="200" up="0 0 1" gamma="off" paused
    eye="0 -0.001 5" projection="orthographic" frustum="-.625 .625 -.625 .625">
    <gl-axes ${ranges} titles=""><gl-mesh ${mesh}></gl-mesh></gl-axes></gl-scene>`);
const cubeBoxOf = (scene) => Object.values(scene.querySelector('gl-mesh').bounds).flat();

describe('an equation in axes', () => {
  it('spans their ranges, and follows them', async () => {
    const scene = await inAxes('x="0 40" y="-50 50" z="-20 20"', 'equation="x^2 + y^2 + z^2 = 100"');
    expectNear(cubeBoxOf(scene), [-0.5, -0.1, -0.25, -0.25, 0.1, 0.25], 1e-4);
    scene.querySelector('gl-axes').x = '-20 20';
    await scene.ready;
    expectNear(cubeBoxOf(scene), [-0.25, -0.1, -0.25, 0.25, 0.1, 0.25], 1e-4);
  });

  it('is coloured by height, over a given or a fitted range', async () => {
    for (const [z, colors] of Object.entries({
      '': ['viridis(0.253)', 'viridis(0.753)'],
      'z="0 20"': ['viridis(0.127)', 'viridis(0.377)'],
    })) {
      const scene = await inAxes(`x="0 10" y="0 1" ${z}`, 'equation="z = x" shading="unlit"');
      for (const [k, color] of colors.entries()) {
        const plain = await inAxes(
          'x="0 1" y="0 1" z="-1 1"',
          `equation="z = 0" shading="unlit" color="1*${color}"`,
        );
        expectColor(pixelAt(scene, 60 + 80 * k, 90), pixelAt(plain, 60, 90));
      }
    }
  });

  it('can be seen through', async () => {
    const scene = await inAxes(
      'x="0 1" y="0 1" z="0 1"',
      'equation="z = x/2" shading="unlit" color="red" opacity=".5"',
    );
    const [red, green, , alpha] = pixelAt(scene, 90, 90);
    expect(red - green).to.be.above(200);
    expect(alpha).to.be.within(127, 145);
  });

  it('has its range end a little way up a pole', async () => {
    for (const equation of ['1/x', '1/(x^2 + y^2)', 'tan(x*y)']) {
      const scene = await inAxes('', `equation="${equation}"`);
      // Near a corner the height is at most 1.2, which a range that held the pole would flatten to nothing.
      const heights = [
        [24, 24],
        [176, 30],
        [140, 100],
      ].map((pixel) => scene.pick(...pixel));
      const levels = (await Promise.all(heights)).map((hit) => hit.point[2]);
      expect(Math.max(...levels) - Math.min(...levels), equation).to.be.above(0.02);
    }
  });

  it('gives a tube that is round, whatever the ranges', async () => {
    for (const [equation, box] of Object.entries({
      'y = 500; z = 0': [20, 84, 180, 116],
      'x = 0.5; z = 0': [84, 20, 116, 180],
    })) {
      const scene = await inAxes(
        'x="0 1" y="0 1000" z="-9 9"',
        `equation="${equation}" radius=".1" color="red"`,
      );
      expect(countPixels(scene, isRed)).to.be.closeTo(160 * 32, 200);
      expectNear(boxOf(scene, isRed), box, 1);
    }
  });
});
