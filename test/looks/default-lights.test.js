import {
  countPixels,
  expect,
  expectColor,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { dot, srgb, unit } from '../core/maths.js';

const show = (attributes, content) =>
  mount(`<gl-scene width="101" height="101" resolution="1" ${attributes}>${content}</gl-scene>`);
const WALL = 'shape="plane" color="white" specular="black"';

describe('the default lights', () => {
  it('are the three that the manual lists', async () => {
    const key = dot(unit([-0.4, 0.8, 0.45]), [0, 0, 1]);
    const lamp = (1 - (1 / 1.3) ** 4) ** 2;
    const wall = `<gl-mesh ${WALL}></gl-mesh>`;
    const grey = (value) => Array(3).fill(255 * value);
    expectColor(pixelAt(await show('eye="0 0 3"', wall)), grey(srgb(0.3 + 0.5 * key + 0.45 * lamp)));
    expectColor(pixelAt(await show('eye="0 0 3" gamma="off"', wall)), grey(0.5 + 0.38 * key + 0.28 * lamp));
  });

  for (const attributes of ['', 'gamma="off"', 'projection="orthographic"'])
    it(`keep the outline of a white ball off a white page ${attributes}`, async () => {
      const picture = readPixels(await show(attributes, '<gl-mesh shape="sphere" color="white"></gl-mesh>'));
      const isOutline = (alpha) => alpha > 100 && alpha < 255;
      expect(countPixels(picture, (pixel) => isOutline(pixel[3]))).to.be.above(30);
      expect(countPixels(picture, (pixel) => isOutline(pixel[3]) && pixel[0] > 240)).to.equal(0);
      expect(countPixels(picture, ([red]) => red > 250)).to.be.above(100);
    });

  for (const size of [1e-3, 1, 1e3])
    it(`tell parallel faces apart at a size of ${size}`, async () => {
      const scene = await show(
        `eye="0 0 ${2 * size}"`,
        `<gl-group scale="${size}"><gl-mesh ${WALL}></gl-mesh>
          <gl-mesh ${WALL} position="0.5 0 0.15"></gl-mesh></gl-group>`,
      );
      expect(pixelAt(scene, 52, 50)[0] - pixelAt(scene, 48, 50)[0]).to.be.at.least(6);
    });

  it('reach what lies far behind the target', async () => {
    const scene = await show(
      'eye="0 0 0" target="0 0 -1"',
      '<gl-mesh color="white" position="0 0 -9"></gl-mesh>',
    );
    expect(pixelAt(scene)[0]).to.be.above(225);
  });

  it('make no spot of light under an orthographic eye that stands close', async () => {
    const scene = await show(
      'projection="orthographic" frustum="-9 9 -9 9" eye="0 0 1"',
      `<gl-mesh ${WALL} scale="20"></gl-mesh>`,
    );
    expect(pixelAt(scene)[0] - pixelAt(scene, 70, 50)[0]).to.be.below(5);
  });

  it('are the same in every tile of a large picture', async () => {
    const scene = await show(
      'projection="orthographic" frustum="-9 9 -9 9" eye="0 0 1"',
      `<gl-mesh ${WALL} scale="20"></gl-mesh>`,
    );
    const tall = await createImageBitmap(await scene.toBlob({ width: 3, height: 4200 }));
    const rows = await Promise.all([4095, 4096].map((y) => createImageBitmap(tall, 0, y, 3, 1)));
    expectSamePixels(...rows, { tolerance: 1 });
  });
});
