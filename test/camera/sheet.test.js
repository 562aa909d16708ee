import { expect } from '../support/index.js';
import { modelOf, redShare, sheet, still } from './support.js';

describe('a one-sided sheet that faces away', () => {
  const AWAY = 'rotation="0 180 0"';
  const rough = (x, y) => [x, y, 0.02 * Math.sin(150 * x)];

  for (const [name, model] of [
    ['2 triangles', sheet(1)],
    ['20,000 triangles', sheet(100)],
    ['a rough face', sheet(100, rough)],
  ])
    it(`shows its back, with ${name}`, async () => {
      const url = modelOf(...model);
      const both = redShare(await still(`<gl-mesh src="${url}" ${AWAY} side="both"></gl-mesh>`));
      expect(both).to.be.above(0.1);
      expect(redShare(await still(`<gl-mesh src="${url}" ${AWAY}></gl-mesh>`))).to.equal(both);
    });

  it('follows later changes of the camera and of the mesh', async () => {
    const blue = '<gl-mesh position="0 1 0" scale=".3"></gl-mesh>';
    const scene = await still(`<gl-mesh src="${modelOf(...sheet(1))}"></gl-mesh>${blue}`);
    const shows = async (change) => {
      change();
      await scene.ready;
      return redShare(scene) > 0;
    };
    expect(await shows(() => (scene.firstChild.rotation = '0 180 0'))).to.equal(true);
    expect(await shows(() => (scene.eye = '0 0 4'))).to.equal(false);
    expect(await shows(() => scene.removeAttribute('eye'))).to.equal(true);
    expect(await shows(() => (scene.firstChild.rotation = '0 0 0'))).to.equal(true);
    expect(await shows(() => (scene.direction = '0 0 1'))).to.equal(true);
  });
});
