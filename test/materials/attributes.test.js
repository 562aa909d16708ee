import { linear } from '../core/maths.js';
import { at, front } from '../core/stage.js';
import { shown } from '../looks/maths.js';
import {
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { underLamp } from './brdf.js';
import { COAT, PLASTIC } from './cases.js';
import { LAMP, LAMP_INTENSITY, LAMP_LIGHT, showSwatches, swatchAt, swatchModel } from './swatches.js';

const PLAIN = 'eye="0 0 5000" tone-mapping="none" environment="none"';
const GREY = { baseColorFactor: [0.5, 0.5, 0.5].map(linear), metallicFactor: 0, roughnessFactor: 0.5 };
const plane = (more) =>
  `${LAMP_LIGHT.lights}<gl-mesh shape="plane" shading="pbr" color="0.5 0.5 0.5" ${more}></gl-mesh>`;
const lit = (material) => shown(underLamp(material, LAMP).map((part) => part * LAMP_INTENSITY));

describe('clearcoat and ior on a mesh', () => {
  it('can be set, changed and removed', async () => {
    const scene = await front(plane(''), PLAIN);
    const mesh = scene.lastElementChild;
    const before = readPixels(scene);
    for (const ior of [4, 1, undefined]) {
      mesh.ior = ior;
      await scene.ready;
      expectColor(pixelAt(scene), lit({ ...GREY, ior: ior ?? 1.5 }));
    }
    expectSamePixels(scene, before);
  });

  it('differ from copy to copy, and follow the clock', async () => {
    const scene = await front(
      plane('count="2" scale="0.5" position="i-0.5 0 0" ior="1+i*t"'),
      `${PLAIN} paused time="1"`,
    );
    for (const time of [1, 3]) {
      scene.time = time;
      await scene.ready;
      expectColor(at(scene, -0.5, 0), lit({ ...GREY, ior: 1 }));
      expectColor(at(scene, 0.5, 0), lit({ ...GREY, ior: 1 + time }));
    }
  });

  it("reflect a varnish's share of the light from all around", async () => {
    const scene = await front(
      '<gl-light type="ambient"></gl-light><gl-mesh shape="plane" shading="pbr" color="black" ior="1"></gl-mesh>',
      PLAIN,
    );
    for (const clearcoat of [1, 0.5, undefined]) {
      scene.lastElementChild.clearcoat = clearcoat;
      await scene.ready;
      expectColor(pixelAt(scene), shown([0.04, 0.04, 0.04].map((part) => part * (clearcoat ?? 0))));
    }
  });

  it("stand in for a file's factors, and leave its others", async () => {
    const material = { ...PLASTIC, ...COAT, ior: 2 };
    const scene = await showSwatches(await swatchModel([material]), LAMP_LIGHT, 'clearcoat="0.3" ior="3"');
    expectColor(swatchAt(scene, 0, 0), lit({ ...material, clearcoatFactor: 0.3, ior: 3 }));
    scene.firstElementChild.removeAttribute('clearcoat');
    await scene.ready;
    expectColor(swatchAt(scene, 0, 0), lit({ ...material, ior: 3 }));
  });

  it('say that they need pbr, and change no other shading', async () => {
    const plain = readPixels(await front('<gl-mesh shape="sphere"></gl-mesh>'));
    for (const attribute of ['clearcoat="1"', 'ior="2"']) {
      const scene = await front(`<gl-mesh shape="sphere" ${attribute}></gl-mesh>`);
      expect(expectProblem(scene, 'lone-attribute').message).to.include('shading="pbr"');
      expectSamePixels(scene, plain);
    }
  });
});
