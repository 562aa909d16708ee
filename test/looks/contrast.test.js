import { countPixels, expect, expectColor, mount, pixelAt, readPixels } from '../support/index.js';
import { linear } from '../core/maths.js';
import { imageOf } from '../core/stage.js';
import { srgb } from '../models/show.js';

describe('a shadow beside an environment', () => {
  // The sun stands 45° high, and the roof's shadow lies at x = 2.
  async function floorOf(attributes, floor = '', intensity = 1) {
    const scene =
      await mount(`<gl-scene ${attributes} width="80" height="20" resolution="1" projection="orthographic"
        frustum="-4 4 -1 1" eye="0 9 0" up="0 0 -1">
      <gl-light shadow position="-1 1 0" intensity="${intensity}"></gl-light>
      <gl-mesh shape="plane" rotation="-90 0 0" position="0 2 0"></gl-mesh>
      <gl-mesh shape="plane" rotation="-90 0 0" scale="9" color="white" specular="black" ${floor}></gl-mesh></gl-scene>`);
    return { shade: pixelAt(scene, 60, 10), lit: pixelAt(scene, 20, 10) };
  }
  const even = (color) => `environment="${imageOf([[color, color]])}"`;
  const grey = (light) => Array(3).fill(srgb(light));

  for (const shading of ['blinn-phong', 'pbr'])
    for (const environment of ['studio', 'sky'])
      it(`shows on a white ${shading} floor under the ${environment}`, async () => {
        const { shade, lit } = await floorOf(`environment="${environment}"`, `shading="${shading}"`);
        for (const channel of [0, 1, 2]) expect(lit[channel] - shade[channel]).to.be.above(30);
      });

  it('keeps its share of the light where the floor is lit past white', async () => {
    const { shade, lit } = await floorOf(even('white'));
    expectColor(lit, grey(1));
    expectColor(shade, grey(1 / (1 + Math.SQRT1_2)), 2);
  });

  it('only lacks its light where the floor is below white', async () => {
    const around = linear(128 / 255);
    const dim = await floorOf(even('#808080'), '', 0.5);
    expectColor(dim.shade, grey(around), 2);
    expectColor(dim.lit, grey(around + Math.SQRT1_2 / 2), 2);
    expectColor((await floorOf(`${even('white')} exposure="0.5"`)).shade, grey(0.5), 2);
  });
});

describe('the outline of a two-sided surface', () => {
  for (const [name, light, mesh] of [
    ['with shadows', 'shadow', ''],
    ['without shadows', '', ''],
    ['under pbr', '', 'shading="pbr"'],
    ['under gouraud', '', 'shading="gouraud"'],
  ])
    it(`has no dark specks of its hidden side, ${name}`, async () => {
      // From here the underside is out of sight, so leaving it out should change nothing.
      const scene =
        await mount(`<gl-scene width="200" height="100" resolution="1" eye="3 2.5 5" fov="16" background="white">
        <gl-light ${light} position="0 4 0"></gl-light>
        <gl-mesh surface="v 0.6*cos(2*sqrt(u*u+v*v)) u" u="-3 3" v="-3 3" color="gold" ${mesh}></gl-mesh></gl-scene>`);
      const both = readPixels(scene);
      scene.lastChild.side = 'front';
      await scene.ready;
      const top = readPixels(scene);
      expect(countPixels(both, ([red], x, y) => red < pixelAt(top, x, y)[0] - 20)).to.be.below(3);
    });
});
